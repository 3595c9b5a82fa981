use crate::settings::Settings;
use crate::text::reason::Reason;
use crate::{PlayerId, Point};

/// An item kind's number, from [`Server::kind`](crate::Server::kind).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub u32);

/// Drops stack with each other only if these are equal: their kind and their data.
pub(crate) type Stack = (Kind, u32);

/// A drop, as the game sees it now.
#[derive(Clone, Copy, Debug)]
pub struct Loot {
    /// The same from one look-up to the next. The game may reuse it once the drop is gone.
    pub id: u64,
    /// Where it lies.
    pub pos: Point,
    /// What it is.
    pub kind: Kind,
    /// 0 for the plain item, or else a number for whatever keeps it from stacking with that, such as wear or a name.
    pub data: u32,
    /// How many items it holds.
    pub count: u32,
    /// The most items that one drop of its kind holds, or 0 if such drops never merge.
    pub stack_limit: u32,
    /// Its worth to a sweep that can't hand over or move everything.
    pub value: i32,
    /// What sets it apart from plain loot.
    pub flags: LootFlags,
    /// Who threw it.
    pub thrown: Option<Origin>,
    /// Whose death dropped it.
    pub death: Option<Origin>,
    /// Whose dig, blow, shot or click made it appear.
    pub earned: Option<Origin>,
    /// Whether it lies in a ring that is to be shared out. The world fills this in.
    pub(crate) is_shared: bool,
}

/// The player that a drop came from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// Who.
    pub player: PlayerId,
    /// When.
    pub ms_ago: u32,
}

bitflags::bitflags! {
    /// What the game knows of a drop's state.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct LootFlags: u32 {
        /// The game lets nobody pick it up.
        const NOT_COLLECTABLE = 1;
        /// Scenery that looks like an item.
        const PROP = 2;
        /// It needs a key press. A magnet leaves it, and a sweep moves it.
        const INTERACTABLE = 4;
        /// It is flying to somebody.
        const IN_FLIGHT = 8;
        /// It can't be picked up yet. A magnet leaves it, and a sweep moves it.
        const PICKUP_DELAY = 16;
        /// Another mod asks that it be left alone.
        const NO_MAGNET = 32;
        /// It offers a choice of items.
        const COMMAND_CUBE = 64;
        /// Somebody has its menu open.
        const OPEN = 128;
        /// A machine, a staged pickup, or anything unknown.
        const FIXTURE = 256;
        /// A reward that is still in the air. The stage's sweep waits for it, briefly.
        const LANDING = 512;
        /// Taking it can't always be undone. A magnet leaves it, unless its player's `only` covers it.
        const OPT_IN = 1024;
        /// It wears off. A filter's word `temporary` covers it, so list an item of that name.
        const TEMPORARY = 2048;
    }
}

impl Loot {
    /// One plain item.
    pub fn new(id: u64, pos: Point, kind: Kind) -> Self {
        let flags = LootFlags::empty();
        Self {
            id,
            pos,
            kind,
            data: 0,
            count: 1,
            stack_limit: 0,
            value: 0,
            flags,
            thrown: None,
            death: None,
            earned: None,
            is_shared: false,
        }
    }

    pub(crate) fn stack(&self) -> Stack {
        (self.kind, self.data)
    }

    /// Whether a filter's entry covers this drop for its state, whatever its kind.
    pub(crate) fn is_called(&self, entry: &str) -> bool {
        self.flags.contains(LootFlags::TEMPORARY) && entry.eq_ignore_ascii_case("temporary")
    }

    /// The reason that goes with the first of `flags` that this drop has.
    pub(crate) fn flagged(&self, flags: LootFlags) -> Option<Reason> {
        const REASONS: [(LootFlags, Reason); 9] = [
            (LootFlags::FIXTURE, Reason::Fixture),
            (LootFlags::PROP, Reason::Prop),
            (
                LootFlags::IN_FLIGHT.union(LootFlags::LANDING),
                Reason::InFlight,
            ),
            (LootFlags::NOT_COLLECTABLE, Reason::NotCollectable),
            (LootFlags::NO_MAGNET, Reason::NoMagnet),
            (LootFlags::OPEN, Reason::Open),
            (LootFlags::COMMAND_CUBE, Reason::CommandCube),
            (LootFlags::INTERACTABLE, Reason::Interactable),
            (LootFlags::PICKUP_DELAY, Reason::PickupDelay),
        ];
        let flags = flags & self.flags;
        REASONS
            .iter()
            .find(|(flag, _)| flags.intersects(*flag))
            .map(|&(_, reason)| reason)
    }

    /// Whether `player` threw it, earned it or died with it.
    pub(crate) fn is_from(&self, player: PlayerId) -> bool {
        let origins = [self.thrown, self.death, self.earned];
        (origins.iter().flatten()).any(|origin| origin.player == player)
    }

    /// Why this is kept from `player`, for now.
    #[inline]
    pub(crate) fn kept_from(&self, player: PlayerId, settings: &Settings) -> Option<Reason> {
        let keeps = |origin: Option<Origin>, grace_ms| {
            origin.is_some_and(|origin| origin.player != player && origin.ms_ago < grace_ms)
        };
        if keeps(self.death, settings.death_grace_ms) {
            Some(Reason::DeathDrop)
        } else if keeps(self.earned, settings.owner_grace_ms) {
            Some(Reason::Earned)
        } else {
            keeps(self.thrown, settings.owner_grace_ms).then_some(Reason::OthersThrow)
        }
    }
}
