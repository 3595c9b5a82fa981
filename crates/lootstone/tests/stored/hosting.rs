use std::fs;
use std::sync::mpsc;

use lootstone::files::Host;
use lootstone_core::{Loot, Player, PlayerFlags, PlayerId, Point, Task, World};
use lootstone_games::Game;

fn tasks(host: &Host, world: &mut World) -> Vec<Task> {
    let next = || Some(host.next_task(world));
    let is_work = |task: &Task| !matches!(task, Task::Idle | Task::Wait);
    std::iter::from_fn(next).take_while(is_work).collect()
}

fn reload(host: &Host, world: &mut World) {
    let flags = PlayerFlags::OPERATOR;
    let console = Player {
        flags,
        ..Player::default()
    };
    host.change(|server| world.command(server, console, "/magnet reload"));
}

fn told(tasks: &[Task], words: &str) -> bool {
    (tasks.iter()).any(|task| matches!(task, Task::Tell(_, line) if line.contains(words)))
}

#[test]
fn a_missing_file_on_a_reload_keeps_the_running_settings_in_every_game() {
    for (game, name, typed) in [
        (Game::Hytale, "config.json", r#"{"opOnly": true}"#),
        (Game::RiskOfRain2, "a.cfg", "[Magnet]\nOpOnly = true"),
        (Game::Luanti, "a.conf", "lootstone.op_only = true"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, typed).unwrap();
        let (host, mut world) = (
            Host::open(game.profile(), folder.path()),
            World::new("main"),
        );
        host.read_settings(&mut world, &path);
        fs::remove_file(&path).unwrap();
        reload(&host, &mut world);
        host.read_settings(&mut world, &path);
        assert!(told(
            &tasks(&host, &mut world),
            "is missing. The running ones stay."
        ));
        assert!(host.server().settings().op_only, "{game:?}");
    }
}

#[test]
fn a_file_that_was_never_there_means_the_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let (host, mut world) = (
        Host::open(Game::Luanti.profile(), folder.path()),
        World::new("main"),
    );
    for _ in 0..2 {
        reload(&host, &mut world);
        host.read_settings(&mut world, &folder.path().join("a.conf"));
        assert!(told(&tasks(&host, &mut world), "are reloaded"));
        assert!(!host.server().settings().op_only);
    }
}

#[test]
fn the_first_settings_are_asked_for_once_and_nothing_opens_until_they_come() {
    let folder = tempfile::tempdir().unwrap();
    let (host, mut world) = (
        Host::open(Game::Luanti.profile(), folder.path()),
        World::new("main"),
    );
    for asked in [&[Task::ReadSettings][..], &[], &[]] {
        assert_eq!(tasks(&host, &mut world), asked);
        let id = host.change(|server| server.player("a")).unwrap();
        let screen = host.server().screen(Player {
            id,
            ..Player::default()
        });
        assert!(screen.iter().any(|(name, _)| *name == "refusal"));
    }
    host.read_settings(&mut world, &folder.path().join("a.conf"));
    assert_eq!(tasks(&host, &mut world), []);
}

/// The first world is stopped in the middle of a call for 1,000 drops. If it held a lock, this test would never end.
#[test]
fn one_world_never_waits_for_another() {
    let folder = tempfile::tempdir().unwrap();
    let host = &Host::open(Game::Hytale.profile(), folder.path());
    let ((has_begun, begun), (may_end, end)) = (mpsc::channel(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (mut world, server) = (World::new("busy"), host.server());
            world.tick(&server, 0);
            (world.sweep(&server, Point::default(), PlayerId::NOBODY)).unwrap();
            assert_eq!(host.next_task(&mut world), Task::ListPlayers);
            assert!(matches!(host.next_task(&mut world), Task::FindDrops(_)));
            let drops = (0..1000).map(|id| {
                if id == 500 {
                    has_begun.send(()).unwrap();
                    end.recv().unwrap_err();
                }
                Loot::new(id, Point::new(30.0, 0.0, 0.0), Default::default())
            });
            world.give_drops(&server, drops).unwrap();
        });
        begun.recv().unwrap();
        let mut world = World::new("other");
        let id = host.change(|server| server.player("newcomer")).unwrap();
        let player = Player {
            id,
            ..Player::default()
        };
        host.change(|server| server.kind("new kind")).unwrap();
        host.change(|server| world.command(server, player, "/magnet on"));
        reload(host, &mut world);
        assert!(told(&tasks(host, &mut world), "are reloaded"));
        assert_eq!(world.look_ups(&host.server(), [player]).unwrap().len(), 1);
        drop(may_end);
    });
}
