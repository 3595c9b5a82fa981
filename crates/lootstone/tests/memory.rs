//! Bytes of heap, which are counted for the whole process. So this file has one test.

use std::fs;

use lootstone::files::Host;
use lootstone_core::{Player, World};
use lootstone_games::Game;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Just past a power of two, where a growing list wastes the most.
const SIZE: usize = (1 << 19) + 4096;

fn peak_of<T>(work: impl FnOnce() -> T) -> (usize, T) {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let result = work();
    (HEAP.peak_usage() - before, result)
}

#[test]
fn players_take_little_memory() {
    opening_takes_at_most_six_times_the_file();
    a_toggle_copies_one_page_and_unsaved_ones_do_not_pile_up();
}

fn opening_takes_at_most_six_times_the_file() {
    let fill = |piece: &str| piece.repeat(SIZE / piece.len());
    let numbered = |value: &str| {
        let count = SIZE / (value.len() + 8);
        String::from_iter((0..count).map(|number| format!("\"{number:04x}\":{value},")))
    };
    for players in [
        fill("a:1,"),
        numbered("{}"),
        numbered(r#"{"ignore":["a","b","c"]}"#),
        format!("a:{{{}}}", numbered("0")),
        format!("a:{{ignore:[{}]}}", fill("\"\",")),
        format!("a:{{later:[{}]}}", fill("{a:0},")),
        format!("a:{{later:\"{}\"}}", fill("\\n")),
        format!("a:\"{}\"", fill(":")),
        format!("\"{}\":1", fill("\\n")),
        format!("}},later:{{a:[{}]", fill("0,")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let text = format!("{{version:1,players:{{{players}}}}}");
        fs::write(folder.path().join("players.json"), &text).unwrap();
        let (peak, _host) = peak_of(|| {
            let host = Host::open(Game::Luanti.profile(), folder.path());
            host.change(|server| server.player("a")).unwrap();
            host
        });
        assert!(folder.path().join("players.json").exists(), "{text:.60}");
        assert!(peak <= 6 * text.len(), "{peak} bytes for {text:.60}");
    }
}

fn a_toggle_copies_one_page_and_unsaved_ones_do_not_pile_up() {
    // A folder in the file's place makes each save fail.
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("players.json")).unwrap();
    let (host, mut world) = (
        Host::open(Game::Hytale.profile(), folder.path()),
        World::new("main"),
    );
    let join = |number: u32| {
        host.change(|server| server.player(&number.to_string()))
            .unwrap()
    };
    let id = (0..20_000).map(join).last().unwrap();
    let (peak, ()) = peak_of(|| {
        for _ in 0..2000 {
            let held_by_a_world = host.server();
            host.change(|server| {
                world.command(
                    server,
                    Player {
                        id,
                        ..Player::default()
                    },
                    "/magnet",
                )
            });
            world.poll(&held_by_a_world);
        }
    });
    assert!(peak < 64 << 10, "{peak} bytes");
}
