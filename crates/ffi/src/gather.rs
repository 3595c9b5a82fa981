//! Starting a sweep, and answering its questions.

use std::ffi::c_char;

use lootstone::files::{Host, StageGround};
use lootstone_core::limits;
use lootstone_core::{Block, Error, Ground, PlayerId};

use crate::guard::{answering, array, done, known, read, text, with_world};
use crate::{
    LootstoneDrop, LootstoneLink, LootstoneNode, LootstonePlayer, LootstonePoint, LootstoneWorld,
    types,
};

/// Tells of a `LOOTSTONE_EVENT_*`, which may trigger the stage's one sweep. Poll afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_event(
    world: *const LootstoneWorld,
    event: u32,
    teleporter: *const LootstonePoint,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            let event = known(event)?;
            done(
                state
                    .world
                    .event(&host.server(), event, (*read(teleporter)?).into()),
            )
        })
    }
}

/// Cancels every sweep, and arms the trigger for a new stage.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_next_stage(world: *const LootstoneWorld) -> i32 {
    unsafe {
        with_world(world, |_, state| {
            state.world.next_stage();
            Ok(0)
        })
    }
}

/// Queues a sweep, as `/gather` does, on behalf of `player` or `LOOTSTONE_NOBODY`. 1 if queued, 0 if too many wait or gather is off. Poll afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_sweep(
    world: *const LootstoneWorld,
    centre: *const LootstonePoint,
    player: u32,
) -> i32 {
    unsafe {
        with_world(world, |host, state| {
            match state
                .world
                .sweep(&host.server(), (*read(centre)?).into(), PlayerId(player))
            {
                Ok(()) => Ok(1),
                Err(Error::Limit { .. } | Error::Off(_)) => Ok(0),
                refused => done(refused),
            }
        })
    }
}

/// Answers `LOOTSTONE_TASK_LIST_PLAYERS` with everyone in this world, the dead and the spectating too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_give_players(
    world: *const LootstoneWorld,
    players: *const LootstonePlayer,
    count: u32,
) -> i32 {
    unsafe {
        with_world(world, |_, state| {
            let players = array(players, count as usize, limits::MAGNETS)?;
            done(state.world.give_players(players.iter().map(Into::into)))
        })
    }
}

/// Answers `LOOTSTONE_TASK_FIND_DROPS`. Include what must not move, so that no drop lands beside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_give_drops(
    world: *const LootstoneWorld,
    drops: *const LootstoneDrop,
    count: u32,
) -> i32 {
    unsafe {
        answering(world, |host, state| {
            let drops = array(drops, count as usize, limits::DROPS)?;
            done(
                state
                    .world
                    .give_drops(&host.server(), drops.iter().map(Into::into)),
            )
        })
    }
}

/// Answers `LOOTSTONE_TASK_READ_GROUND` with the stage's navigation graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_give_graph(
    world: *const LootstoneWorld,
    nodes: *const LootstoneNode,
    node_count: u32,
    links: *const LootstoneLink,
    link_count: u32,
    open_gates: *const u32,
    gate_count: u32,
) -> i32 {
    unsafe {
        answering(world, |host, state| {
            let nodes = Vec::from_iter(
                array(nodes, node_count as usize, limits::NODES)?
                    .iter()
                    .map(Into::into),
            );
            let links = types::as_links(array(links, link_count as usize, limits::LINKS)?);
            let open_gates = array(open_gates, gate_count as usize, limits::GATES)?;
            let ground = checked(host, Ground::from_graph(&nodes, links, open_gates))?;
            let source = || StageGround::Graph {
                nodes,
                links: links.to_vec(),
                open_gates: open_gates.to_vec(),
            };
            host.export(&mut state.world, source);
            done(state.world.give_ground(ground))
        })
    }
}

/// Answers `LOOTSTONE_TASK_READ_GROUND` with a box of `LOOTSTONE_BLOCK_*`, in which x varies fastest, then y, then z.
///
/// `origin` is the position of the first block's low corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_give_blocks(
    world: *const LootstoneWorld,
    origin: *const LootstonePoint,
    size_x: u32,
    size_y: u32,
    size_z: u32,
    blocks: *const u8,
) -> i32 {
    unsafe {
        answering(world, |host, state| {
            let (origin, size) = ((*read(origin)?).into(), [size_x, size_y, size_z]);
            let count = size
                .iter()
                .fold(1, |count: usize, &side| count.saturating_mul(side as usize));
            let numbers = array(blocks, count, limits::BLOCKS)?;
            // A box may hold millions. With the check apart, the copy is one allocation and a tight loop.
            let highest = numbers.iter().copied().fold(0, u8::max);
            known::<Block, _>(highest)?;
            let block = |&number: &u8| Block::try_from(number).unwrap_or(Block::Unknown);
            let blocks = numbers.iter().map(block).collect();
            let source = StageGround::Blocks {
                origin,
                size,
                blocks,
            };
            let ground = checked(host, source.build())?;
            host.export(&mut state.world, || source);
            done(state.world.give_ground(ground))
        })
    }
}

/// An error code can't say which node or link is at fault, so the log does.
fn checked(host: &Host, ground: Result<Ground, Error>) -> Result<Ground, Error> {
    if let Err(Error::Invalid(cause)) = &ground {
        host.warn(format!("Can't use the game's ground: {cause}"));
    }
    ground
}

/// Counts `count` of a `LOOTSTONE_WORK_*` that the game has just read for a sweep. 1 to read on, or 0 to stop for this tick.
///
/// After a 0, poll as usual: the question stays open until `LOOTSTONE_TASK_READ_ON`. A game that answers at once need not call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_count_work(
    world: *const LootstoneWorld,
    work: u32,
    count: u32,
) -> i32 {
    unsafe {
        with_world(world, |_, state| {
            Ok(state.world.count_work(known(work)?, count as usize)?.into())
        })
    }
}

/// Says why the game can't answer `LOOTSTONE_TASK_FIND_DROPS` or `LOOTSTONE_TASK_READ_GROUND`, for chat and the log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_fail_task(
    world: *const LootstoneWorld,
    cause: *const c_char,
) -> i32 {
    unsafe { with_world(world, |_, state| done(state.world.fail_task(&text(cause)?))) }
}
