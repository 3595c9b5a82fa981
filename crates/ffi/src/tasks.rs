//! Commands going in, and tasks coming out.

use std::ffi::{CString, c_char};

use lootstone_core::Task;

use crate::constants::*;
use crate::guard::{not_null, read, text, with_world};
use crate::{LootstonePlayer, LootstoneTask, LootstoneWorld};

/// Begins one of the game's ticks, which gives sweeps a new budget. `now_ms` may come from any clock. If it jumps back, no time passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_tick(world: *const LootstoneWorld, now_ms: u64) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            state.world.tick(&host.server(), now_ms);
            Ok(0)
        })
    }
}

/// Takes a typed line, such as "/magnet radius 3". 1 if it is one of Lootstone's commands, 0 if not. Poll for the replies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_command(
    world: *const LootstoneWorld,
    caller: *const LootstonePlayer,
    line: *const c_char,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            let (caller, line) = (read(caller)?.into(), text(line)?);
            let is_ours = host.change(|server| state.world.command(server, caller, &line));
            Ok(is_ours.into())
        })
    }
}

/// Returns a `LOOTSTONE_TASK_*`, and fills `task`. Call it until it returns IDLE or WAIT, and skip a task that you don't know.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_poll(
    world: *const LootstoneWorld,
    task: *mut LootstoneTask,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            not_null(task)?;
            let mut fields = LootstoneTask {
                text: c"".as_ptr(),
                ..LootstoneTask::default()
            };
            let (kind, line) = describe(host.next_task(&mut state.world), &mut fields);
            if let Some(line) = line {
                state.text = CString::new(line).unwrap_or_default();
                fields.text = state.text.as_ptr();
            }
            task.write(fields);
            Ok(kind)
        })
    }
}

fn describe(task: Task, fields: &mut LootstoneTask) -> (i32, Option<String>) {
    match task {
        Task::Wait => (LOOTSTONE_TASK_WAIT, None),
        Task::Log(line) => (LOOTSTONE_TASK_LOG, Some(line)),
        Task::Warn(line) => (LOOTSTONE_TASK_WARN, Some(line)),
        Task::ReadOn => (LOOTSTONE_TASK_READ_ON, None),
        Task::ReadSettings => (LOOTSTONE_TASK_READ_SETTINGS, None),
        Task::Tell(player, line) => {
            fields.player = player.0;
            (LOOTSTONE_TASK_TELL, Some(line))
        }
        Task::ShowScreen(player) => {
            fields.player = player.0;
            (LOOTSTONE_TASK_SHOW_SCREEN, None)
        }
        Task::SelfTest(player, word) => {
            fields.player = player.0;
            (LOOTSTONE_TASK_SELF_TEST, Some(word))
        }
        Task::ReadInventory(player) => {
            fields.player = player.0;
            (LOOTSTONE_TASK_READ_INVENTORY, None)
        }
        Task::Command(player, line) => {
            fields.player = player.0;
            (LOOTSTONE_TASK_COMMAND, Some(line))
        }
        Task::FindDrops(area) => {
            fields.area = area.into();
            (LOOTSTONE_TASK_FIND_DROPS, None)
        }
        Task::ReadGround(area) => {
            fields.area = area.into();
            (LOOTSTONE_TASK_READ_GROUND, None)
        }
        Task::Move(next) => {
            (fields.drop, fields.ground, fields.to) =
                (next.drop, next.ground.into(), next.to.into());
            (fields.player, fields.checks) = (next.player.0, next.checks.bits());
            fields.onto = next.onto.unwrap_or(next.drop);
            (LOOTSTONE_TASK_MOVE, None)
        }
        Task::Pull(next) => {
            (fields.drop, fields.player, fields.checks) =
                (next.drop, next.player.0, next.checks.bits());
            (LOOTSTONE_TASK_PULL, None)
        }
        Task::ListPlayers => (LOOTSTONE_TASK_LIST_PLAYERS, None),
        Task::Idle => (LOOTSTONE_TASK_IDLE, None),
    }
}
