//! The C ABI under misuse. `cargo xtask test reliability` runs these under valgrind too.

mod handles;
mod null;
mod numbers;
mod order;
mod texts;

use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};

use lootstone_native::*;
use tempfile::TempDir;

const ORIGIN: LootstonePoint = at(0.0);

const fn at(x: f64) -> LootstonePoint {
    LootstonePoint { x, y: 0.0, z: 0.0 }
}

fn loot(id: u64, pos: LootstonePoint) -> LootstoneDrop {
    LootstoneDrop {
        id,
        pos,
        count: 1,
        ..Default::default()
    }
}

unsafe fn open(folder: *const c_char) -> *mut LootstoneServer {
    let profile = cr#"{"name": "a", "checks": ["held", "claim", "sight", "machine"]}"#;
    unsafe { lootstone_open_profile(profile.as_ptr(), folder, null_mut(), 0) }
}

/// A server with one world, and an operator at the origin whose magnet is on.
struct Game {
    server: *mut LootstoneServer,
    world: *mut LootstoneWorld,
    player: LootstonePlayer,
    now: u64,
    path: CString,
    _folder: TempDir,
}

impl Game {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = CString::new(folder.path().to_str().unwrap()).unwrap();
        unsafe {
            let server = open(path.as_ptr());
            let world = lootstone_open_world(server, c"main".as_ptr());
            assert_eq!(lootstone_tick(world, 0), 0);
            let id = lootstone_player(server, c"ann".as_ptr()) as u32;
            let player = LootstonePlayer {
                pos: ORIGIN,
                id,
                flags: LOOTSTONE_PLAYER_OPERATOR,
            };
            assert_eq!(lootstone_command(world, &player, c"/magnet on".as_ptr()), 1);
            Self {
                server,
                world,
                player,
                now: 0,
                path,
                _folder: folder,
            }
        }
    }

    fn tick(&self) {
        assert_eq!(unsafe { lootstone_tick(self.world, self.now) }, 0);
    }

    /// Starts a pass, two seconds after the last, and returns the number of boxes.
    fn look_up(&mut self, player: LootstonePlayer) -> i32 {
        self.now = self.now.wrapping_add(2000);
        self.tick();
        unsafe { lootstone_look_ups(self.world, &player, 1, &mut Default::default()) }
    }

    /// A whole pass, which returns the drops that were pulled.
    fn pull(&mut self, drops: &[LootstoneDrop]) -> Vec<u64> {
        // A newcomer may have to wait for their turn.
        self.look_up(self.player);
        assert_eq!(self.look_up(self.player), 1);
        let (mut attempt, mut pulled) = (LootstoneAttempt::default(), Vec::new());
        unsafe {
            assert_eq!(
                lootstone_offer(self.world, drops.as_ptr(), drops.len() as u32),
                0
            );
            while lootstone_next_attempt(self.world, &mut attempt) == 1 {
                pulled.push(attempt.drop);
                assert_eq!(
                    lootstone_report_attempt(self.world, LOOTSTONE_OUTCOME_DONE),
                    0
                );
            }
        }
        pulled
    }

    /// Skips the tasks before the first of this kind. `None` if the tasks run out.
    fn poll_for(&self, kind: i32) -> Option<LootstoneTask> {
        let mut task = LootstoneTask::default();
        loop {
            match unsafe { lootstone_poll(self.world, &mut task) } {
                found if found == kind => return Some(task),
                LOOTSTONE_TASK_IDLE | LOOTSTONE_TASK_WAIT => return None,
                other => assert!(other > 0, "poll gave {other}"),
            }
        }
    }

    /// Takes a new sweep as far as its question for the ground.
    fn sweep_up_to_ground(&self, drops: &[LootstoneDrop]) {
        unsafe {
            assert_eq!(lootstone_next_stage(self.world), 0);
            self.tick();
            assert_eq!(lootstone_sweep(self.world, &ORIGIN, LOOTSTONE_NOBODY), 1);
            self.poll_for(LOOTSTONE_TASK_FIND_DROPS).unwrap();
            assert_eq!(
                lootstone_give_drops(self.world, drops.as_ptr(), drops.len() as u32),
                0
            );
        }
        self.poll_for(LOOTSTONE_TASK_READ_GROUND).unwrap();
    }

    /// Gives a path from the origin to `end`.
    fn give_path(&self, end: LootstonePoint) -> i32 {
        let nodes = [ORIGIN, end].map(|pos| LootstoneNode {
            pos,
            ..Default::default()
        });
        let links = [(0, 1), (1, 0)].map(|(from, to)| LootstoneLink {
            from,
            to,
            hull_mask: 1,
            ..Default::default()
        });
        unsafe { lootstone_give_graph(self.world, nodes.as_ptr(), 2, links.as_ptr(), 2, null(), 0) }
    }

    /// Ends a sweep that waits for its ground, and returns the drops that moved.
    fn finish_sweep(&self) -> Vec<u64> {
        assert_eq!(self.give_path(at(40.0)), 0);
        let next = || {
            let task = self.poll_for(LOOTSTONE_TASK_MOVE)?;
            assert_eq!(
                unsafe { lootstone_report_move(self.world, LOOTSTONE_OUTCOME_DONE) },
                0
            );
            Some(task.drop)
        };
        std::iter::from_fn(next).collect()
    }

    fn assert_both_features_work(&mut self) {
        assert_eq!(self.pull(&[loot(7, at(1.0))]), [7]);
        self.sweep_up_to_ground(&[loot(8, at(-9.0))]);
        assert_eq!(self.finish_sweep(), [8]);
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        unsafe {
            lootstone_close_world(self.world);
            lootstone_close(self.server);
        }
    }
}

fn text(task: &LootstoneTask) -> &str {
    unsafe { CStr::from_ptr(task.text) }.to_str().unwrap()
}

/// A text that the library has returned.
unsafe fn copied(text: *const c_char) -> String {
    unsafe { CStr::from_ptr(text) }.to_str().unwrap().to_owned()
}

#[track_caller]
fn assert_all<const N: usize>(results: [i32; N], expected: i32) {
    assert_eq!(results, [expected; N]);
}
