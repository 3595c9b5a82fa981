//! Each folder of `formats/` holds files as a release wrote them. They never change, and must always open whole.

use std::fs;
use std::path::{Path, PathBuf};

use lootstone::files::{Stage, StageGround};
use lootstone_core::Block::{Air, Hazard, Obstacle, Solid, Unknown};
use lootstone_core::settings::{self, GatherSettings, Ring, Settings, Trigger, Zone};
use lootstone_core::{
    Link, Node, Player, Point, SavedPlayers, Server, SettingsSource, Task, World,
};
use lootstone_games::Game;

fn version_1(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/formats/1")
        .join(name)
}

/// As it was stored, and once more after this release has written it.
fn stages(name: &str) -> [Stage; 2] {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy.json.gz");
    Stage::read(&version_1(name)).unwrap().write(&copy).unwrap();
    [version_1(name), copy].map(|path| {
        let stage = Stage::read(&path).unwrap();
        assert_eq!(stage.name, "main");
        assert_eq!(stage.drops, [Point::new(40.0, 0.0, 0.5)]);
        assert_eq!(stage.staying, [Point::new(0.0, 0.0, 15.0)]);
        stage
    })
}

#[test]
fn settings_1() {
    let zone = Zone {
        world: Some("main".into()),
        from: Point::new(1.0, 2.0, 3.0),
        to: Point::new(4.0, 5.0, 6.0),
    };
    let expected = Settings {
        radius: 7.5,
        op_only: true,
        interval_ms: 250,
        through_walls: false,
        respect_claims: false,
        throw_grace_ms: 1000,
        death_grace_ms: 60_000,
        no_magnet_zones: vec![zone],
        max_pickups_per_tick: 32,
        throws_stay: false,
        owner_grace_ms: 0,
        starts_on: false,
        greet: false,
        chord: true,
        language: "en".into(),
        ignore: Vec::new(),
        gather: GatherSettings {
            share_ring: false,
            on_exit: false,
            resend_drops: false,
            trigger: Trigger::BossDefeated,
            delay: 1.5,
            command_cubes: false,
            announce: false,
            max_drops: 100,
            ring: Ring {
                distance: 10.0,
                spacing: 2.0,
                ring_spacing: 2.5,
                height_offset: 0.5,
                max_snap_distance: 4.0,
            },
            op_only: false,
            reach: 32.0,
            late_drops: true,
            export_stages: true,
            cooldown: 10.0,
            pile_rest: false,
        },
    };
    let bytes = fs::read(version_1("config.json")).unwrap();
    assert_eq!(
        settings::read(&Game::Other.profile().dialect, SettingsSource::Json(&bytes)),
        Ok((expected, Vec::new()))
    );
}

#[test]
fn players_1() {
    let saved = SavedPlayers::from_json(&fs::read(version_1("players.json")).unwrap()).unwrap();
    let (mut server, mut world) = (
        Server::new(Game::Other.profile(), saved),
        World::new("main"),
    );
    for name in ["a", "b"] {
        let player = Player {
            id: server.player(name).unwrap(),
            ..Player::default()
        };
        world.command(&mut server, player, "/magnet status");
    }
    let lines = std::iter::from_fn(|| match world.poll(&server) {
        Task::Tell(_, line) => Some(line),
        _ => None,
    });
    assert_eq!(
        Vec::from_iter(lines),
        [
            "Magnet on. Radius 2.5 (the server allows 5). Mode held. Pauses while you sneak.",
            "Ignoring: soil_*, Gem",
            "Magnet on. Radius 5 (the server allows 5). Mode all. No sneak pause.",
        ]
    );
}

#[test]
fn graph_1() {
    for stage in stages("graph.json") {
        let StageGround::Graph {
            nodes,
            links,
            open_gates,
        } = stage.ground
        else {
            panic!("not a graph")
        };
        assert_eq!(
            nodes,
            [
                Node {
                    pos: Point::new(0.0, 0.0, 0.0),
                    forbidden_hulls: 4,
                    gate: 0
                },
                Node {
                    pos: Point::new(20.0, 1.5, 0.0),
                    forbidden_hulls: 0,
                    gate: 2
                },
            ]
        );
        assert_eq!(
            links,
            [Link {
                from: 0,
                to: 1,
                hull_mask: 3,
                jump_hull_mask: 2,
                min_jump_height: 1.25,
                gate: 2
            }]
        );
        assert_eq!(open_gates, [2]);
    }
}

#[test]
fn blocks_1() {
    for stage in stages("blocks.json") {
        let StageGround::Blocks {
            origin,
            size,
            blocks,
        } = stage.ground
        else {
            panic!("not blocks")
        };
        assert_eq!((origin, size), (Point::new(-0.5, 7.5, 2.5), [3, 2, 1]));
        assert_eq!(blocks, [Solid, Solid, Hazard, Air, Obstacle, Unknown]);
    }
}

#[test]
fn a_later_version_is_refused_by_name() {
    let later = br#"{"version": 2, "players": [], "nodes": [], "links": []}"#;
    let errors = [
        SavedPlayers::from_json(later).err(),
        Stage::from_bytes(later.to_vec()).err(),
    ];
    assert_eq!(
        errors.map(|error| error.unwrap().to_string()),
        ["format version 2 needs a newer Lootstone"; 2]
    );
}
