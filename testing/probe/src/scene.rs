//! One scene whose answers hash to `scene.hash`, on every platform and through every mod's binding.
//!
//! Four magnets work for five seconds in a game that often refuses. One sweep runs on a graph, and one on blocks.
//! To keep the ports short, every input is a quotient of small whole numbers, and no text is hashed.

use std::path::Path;

use anyhow::{Result, ensure};
use lootstone_binding::*;

const GRAPH_TICK: u64 = 20;
const BLOCKS_TICK: u64 = 60;

struct Hash(u64);

impl Hash {
    fn word(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(5) ^ word).wrapping_mul(0x517c_c1b7_2722_0a95);
    }

    fn point(&mut self, LootstonePoint { x, y, z }: LootstonePoint) {
        for part in [x, y, z] {
            self.word(part.to_bits());
        }
    }
}

fn thirds(x: i32, y: i32, z: i32) -> LootstonePoint {
    let [x, y, z] = [x, y, z].map(|part| f64::from(part) / 3.0);
    LootstonePoint { x, y, z }
}

/// Plays the scene in an empty `folder`, and returns its hash as 16 hexadecimal digits.
pub fn play(library: &Library, folder: &Path) -> Result<String> {
    let server = Server::open_profile(library, lootstone_games::Game::Other.json(), folder)?;
    let world = server.world("main")?;
    let mut players = Vec::new();
    for i in 0..4 {
        let player = LootstonePlayer {
            pos: thirds(i * 17 - 25, 0, i),
            id: server.player(&format!("player{i}"))?,
            flags: 0,
        };
        world.command(player, "/magnet on")?;
        players.push(player);
    }
    let mut drops = Vec::new();
    for i in 0..64 {
        drops.push(LootstoneDrop {
            id: i as u64 + 1,
            pos: thirds(i * 37 % 97 - 48, i % 4, i * 53 % 89 - 44),
            kind: server.kind(&format!("kind{}", i % 3))?,
            count: 1,
            value: i % 7,
            ..LootstoneDrop::default()
        });
    }

    let mut hash = Hash(0);
    let (mut attempts, mut moves, mut moves_on_graph) = (0, 0, 0);
    for tick in 0..100 {
        world.tick(tick * 50)?;
        let areas = world.look_ups(&players)?;
        hash.word(areas.len() as u64);
        if !areas.is_empty() {
            world.offer(&drops)?;
            while let Some(attempt) = world.next_attempt()? {
                hash.word(attempt.drop);
                hash.word(attempt.player.into());
                // The game answers with each outcome from DONE to FAILED in turn.
                let outcome = attempts % 10;
                attempts += 1;
                if matches!(outcome, LOOTSTONE_OUTCOME_DONE | LOOTSTONE_OUTCOME_GONE) {
                    drops[attempt.drop as usize - 1].flags = LOOTSTONE_DROP_NOT_COLLECTABLE;
                }
                world.report_attempt(outcome)?;
            }
        }
        if tick == GRAPH_TICK || tick == BLOCKS_TICK {
            world.sweep(axes(thirds(1, 0, 2)), LOOTSTONE_NOBODY)?;
        }
        while let Some(Task {
            kind, fields: task, ..
        }) = world.next_task()?
        {
            match kind {
                LOOTSTONE_TASK_FIND_DROPS => world.give_drops(&drops)?,
                LOOTSTONE_TASK_READ_GROUND if tick < BLOCKS_TICK => world.give_ground(&graph())?,
                LOOTSTONE_TASK_READ_GROUND => world.give_ground(&Ground::blocks(
                    axes(thirds(-72, -6, -72)),
                    [48, 6, 48],
                    block,
                ))?,
                LOOTSTONE_TASK_MOVE => {
                    hash.word(task.drop);
                    hash.point(task.ground);
                    hash.point(task.to);
                    moves += 1;
                    moves_on_graph += u32::from(tick < BLOCKS_TICK);
                    let is_bad = moves % 7 == 0;
                    let outcome = if is_bad {
                        LOOTSTONE_OUTCOME_BAD_SPOT
                    } else {
                        LOOTSTONE_OUTCOME_DONE
                    };
                    world.report_move(outcome)?
                }
                _ => {}
            }
        }
    }
    let counts = [attempts, moves_on_graph, moves - moves_on_graph];
    ensure!(
        counts.iter().all(|&count| count >= 30),
        "too few attempts, moves on the graph or moves on blocks to prove anything: {counts:?}"
    );
    Ok(format!("{:016x}", hash.0))
}

/// An uneven grid of 12 by 12 nodes, about 7 m apart. Every 13th is closed to players.
fn graph() -> Ground {
    let (mut nodes, mut links) = (Vec::new(), Vec::new());
    for i in 0..144 {
        nodes.push(LootstoneNode {
            pos: thirds(i % 12 * 21 - 115 + i % 5, i % 3, i / 12 * 21 - 115 + i % 7),
            forbidden_hulls: i32::from(i % 13 == 4),
            gate: 0,
        });
        for j in 0..144 {
            if i32::abs(i % 12 - j % 12) + i32::abs(i / 12 - j / 12) == 1 {
                links.push(LootstoneLink {
                    from: i as u32,
                    to: j as u32,
                    hull_mask: 1,
                    ..LootstoneLink::default()
                });
            }
        }
    }
    Ground::Graph {
        nodes,
        links,
        open_gates: vec![0],
    }
}

/// Terraces one block high, dotted with pools.
fn block([x, y, z]: [usize; 3]) -> u8 {
    if y > 1 + (x / 9 + z / 7) % 2 {
        LOOTSTONE_BLOCK_AIR
    } else if (x * 5 + z * 3) % 17 == 9 {
        LOOTSTONE_BLOCK_HAZARD
    } else {
        LOOTSTONE_BLOCK_SOLID
    }
}
