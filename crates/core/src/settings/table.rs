//! Every setting's names, range and description. The parsers, the docs and the mods' own files all come from here.

use super::slot::Slot::{self, Kinds, Language, Number, Switch, Trigger, Whole, Zones};
use super::{RADIUS, Settings};

pub struct Setting {
    /// Its path in JSON.
    pub key: &'static str,
    /// Its section, in a file that has them. `General` and `Placement` are those of the mod that gather replaces.
    pub section: &'static str,
    pub slot: fn(&mut Settings) -> Slot<'_>,
    pub about: &'static str,
}

/// The settings that keep drops from somebody.
const GUARDS: [&str; 9] = [
    "opOnly",
    "gather.opOnly",
    "throughWalls",
    "respectClaims",
    "throwGraceMs",
    "deathGraceMs",
    "ownerGraceMs",
    "ignore",
    "noMagnetZones",
];

impl Setting {
    pub fn is_guard(&self) -> bool {
        GUARDS.contains(&self.key)
    }

    /// The key without its group.
    pub fn leaf(&self) -> &'static str {
        self.key.rsplit('.').next().unwrap_or(self.key)
    }
}

const HOUR_MS: u32 = 3_600_000;

pub const SETTINGS: &[Setting] = &[
    Setting {
        key: "radius",
        section: "Magnet",
        slot: |s| Number(&mut s.radius, RADIUS.0, RADIUS.1),
        about: "How far a magnet reaches to each side, above and below. Players may choose less.",
    },
    Setting {
        key: "opOnly",
        section: "Magnet",
        slot: |s| Switch(&mut s.op_only),
        about: "Keeps the magnet for operators, and for players who have its permission. Other players' choices stay saved, but pull nothing.",
    },
    Setting {
        key: "intervalMs",
        section: "Magnet",
        slot: |s| Whole(&mut s.interval_ms, 20, 10_000),
        about: "Milliseconds between one magnet's looks for drops.",
    },
    Setting {
        key: "throughWalls",
        section: "Magnet",
        slot: |s| Switch(&mut s.through_walls),
        about: "Lets a magnet pull through walls. Otherwise it needs a line of sight, and so does a /gather by someone who is no operator.",
    },
    Setting {
        key: "respectClaims",
        section: "Magnet",
        slot: |s| Switch(&mut s.respect_claims),
        about: "Makes the magnet and gather leave drops on land that is protected from the player.",
    },
    Setting {
        key: "throwGraceMs",
        section: "Magnet",
        slot: |s| Whole(&mut s.throw_grace_ms, 0, HOUR_MS),
        about: "Milliseconds for which a magnet leaves its own player's throw alone.",
    },
    Setting {
        key: "deathGraceMs",
        section: "Magnet",
        slot: |s| Whole(&mut s.death_grace_ms, 0, HOUR_MS),
        about: "Milliseconds for which a dead player's drops answer only to that player's magnet and /gather. It binds operators too.",
    },
    Setting {
        key: "noMagnetZones",
        section: "Magnet",
        slot: |s| Zones(&mut s.no_magnet_zones),
        about: r#"Boxes in which the magnet and gather leave drops alone, as JSON: [{"from": [0, 0, 0], "to": [9, 9, 9]}]. Add "world" to limit one to a world."#,
    },
    Setting {
        key: "ignore",
        section: "Magnet",
        slot: |s| Kinds(&mut s.ignore),
        about: "Kinds that the magnet and gather leave alone, in the words of /magnet ignore and parted by commas.",
    },
    Setting {
        key: "maxPickupsPerTick",
        section: "Magnet",
        slot: |s| Whole(&mut s.max_pickups_per_tick, 1, 4096),
        about: "The most pickup attempts in one tick of one world, shared fairly between players.",
    },
    Setting {
        key: "throwsStay",
        section: "Magnet",
        slot: |s| Switch(&mut s.throws_stay),
        about: "Makes a magnet leave its own player's throw until they have been out of its reach.",
    },
    Setting {
        key: "ownerGraceMs",
        section: "Magnet",
        slot: |s| Whole(&mut s.owner_grace_ms, 0, HOUR_MS),
        about: "Milliseconds for which what a player has thrown, or earned by their own act, answers only to that player's magnet and /gather.",
    },
    Setting {
        key: "startsOn",
        section: "Magnet",
        slot: |s| Switch(&mut s.starts_on),
        about: "Turns the magnet on for players who have never switched it.",
    },
    Setting {
        key: "greet",
        section: "Magnet",
        slot: |s| Switch(&mut s.greet),
        about: "Tells a player who has never switched their magnet how to begin, in one line when they join.",
    },
    Setting {
        key: "chord",
        section: "Magnet",
        slot: |s| Switch(&mut s.chord),
        about: "Makes Sneak + Aux1 switch the magnet, for players who have not chosen otherwise. Turn it off if another mod uses those keys.",
    },
    Setting {
        key: "language",
        section: "General",
        slot: |s| Language(&mut s.language),
        about: "The language for players whose own is not known: en, de, es, fr, pt-BR, ru, zh-CN, or that of a file you add.",
    },
    Setting {
        key: "gather.trigger",
        section: "General",
        slot: |s| Trigger(&mut s.gather.trigger),
        about: "What starts the stage's sweep: BossDefeated, TeleporterCharged, or Either for whichever comes first.",
    },
    Setting {
        key: "gather.delay",
        section: "General",
        slot: |s| Number(&mut s.gather.delay, 0.0, 120.0),
        about: "Seconds between the trigger and the sweep.",
    },
    Setting {
        key: "gather.gatherCommandCubes",
        section: "General",
        slot: |s| Switch(&mut s.gather.command_cubes),
        about: "Brings Artifact of Command cubes, Void Potentials and Aurelionite fragments too, with the same options.",
    },
    Setting {
        key: "gather.announce",
        section: "General",
        slot: |s| Switch(&mut s.gather.announce),
        about: "Tells everyone within a sweep's reach how many drops moved, and why the rest stayed.",
    },
    Setting {
        key: "gather.maxDrops",
        section: "General",
        slot: |s| Whole(&mut s.gather.max_drops, 1, 1000),
        about: "The most drops that one sweep moves: the most valuable first, then the farthest.",
    },
    Setting {
        key: "gather.distance",
        section: "Placement",
        slot: |s| Number(&mut s.gather.ring.distance, 2.0, 100.0),
        about: "The radius of the first ring.",
    },
    Setting {
        key: "gather.spacing",
        section: "Placement",
        slot: |s| Number(&mut s.gather.ring.spacing, 0.5, 20.0),
        about: "The least distance between two gathered drops.",
    },
    Setting {
        key: "gather.ringSpacing",
        section: "Placement",
        slot: |s| Number(&mut s.gather.ring.ring_spacing, 0.5, 20.0),
        about: "How much further out each next ring is.",
    },
    Setting {
        key: "gather.heightOffset",
        section: "Placement",
        slot: |s| Number(&mut s.gather.ring.height_offset, 0.0, 10.0),
        about: "How high above the ground a gathered drop appears.",
    },
    Setting {
        key: "gather.maxSnapDistance",
        section: "Placement",
        slot: |s| Number(&mut s.gather.ring.max_snap_distance, 0.0, 30.0),
        about: "How far from its ring a drop may land, up and down included, to find walkable ground.",
    },
    Setting {
        key: "gather.opOnly",
        section: "General",
        slot: |s| Switch(&mut s.gather.op_only),
        about: "Keeps /gather for operators, and for players who have its permission.",
    },
    Setting {
        key: "gather.reach",
        section: "General",
        slot: |s| Number(&mut s.gather.reach, 1.0, 256.0),
        about: "How far /gather reaches to each side, above and below.",
    },
    Setting {
        key: "gather.lateDrops",
        section: "General",
        slot: |s| Switch(&mut s.gather.late_drops),
        about: "Makes drops that appear after a sweep follow it, to free spots of the same ring.",
    },
    Setting {
        key: "gather.exportStages",
        section: "General",
        slot: |s| Switch(&mut s.gather.export_stages),
        about: "Saves each sweep's ground to a file, and logs the command that replays and draws it.",
    },
    Setting {
        key: "gather.cooldown",
        section: "General",
        slot: |s| Number(&mut s.gather.cooldown, 0.0, 3600.0),
        about: "Seconds that a player who is no operator must wait between two uses of /gather.",
    },
    Setting {
        key: "gather.pileRest",
        section: "Placement",
        slot: |s| Switch(&mut s.gather.pile_rest),
        about: "Makes /gather pile the drops for which it finds no spot on the floor round the caller.",
    },
    Setting {
        key: "gather.shareRing",
        section: "General",
        slot: |s| Switch(&mut s.gather.share_ring),
        about: "While another player is in the world, sends all of a sweep's drops to the ring, where magnets leave them to be shared out.",
    },
    Setting {
        key: "gather.onExit",
        section: "General",
        slot: |s| Switch(&mut s.gather.on_exit),
        about: "Hands out what still lies about when the players leave a stage: to its earner, or else in turn.",
    },
    Setting {
        key: "gather.resendDrops",
        section: "General",
        slot: |s| Switch(&mut s.gather.resend_drops),
        about: "Sends guests a fresh copy of every moved drop. Turn it on if they see gathered drops in their old places.",
    },
];
