//! An hour of play with a million short-lived drops: the heap's peak in each ten minutes, beside that of the first.

extern crate lootstone_native as _;

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use fastrand::Rng;
use lootstone_binding::*;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const TICK_MS: u64 = 50;
const TEN_MINUTES: u64 = 600_000 / TICK_MS;
const PLAYERS: u32 = 20;
const DROPS_PER_TICK: usize = 14;
/// Two seconds' worth. A drop that is not taken despawns, and the core is not told.
const LIVE_DROPS: usize = 40 * DROPS_PER_TICK;
const MOST_GROWTH: f64 = 1.1;
/// Refusals are what the core remembers, so most attempts are refused. None fails, since a failure is remembered
/// on purpose, up to a limit.
const OUTCOMES: [u32; 5] = [
    LOOTSTONE_OUTCOME_DONE,
    LOOTSTONE_OUTCOME_NO_ROOM,
    LOOTSTONE_OUTCOME_PROTECTED,
    LOOTSTONE_OUTCOME_VETOED,
    LOOTSTONE_OUTCOME_REFUSED,
];

struct Game {
    rng: Rng,
    world: World,
    players: Vec<LootstonePlayer>,
    kinds: Vec<u32>,
    drops: VecDeque<LootstoneDrop>,
    ground: Ground,
    drops_made: u64,
    attempts: u64,
    moves: u64,
}

fn somewhere(rng: &mut Rng) -> LootstonePoint {
    point([24.0 * rng.f64() - 12.0, 0.0, 24.0 * rng.f64() - 12.0])
}

impl Game {
    fn tick(&mut self, tick: u64) -> Result<()> {
        self.world.tick(tick * TICK_MS)?;
        for _ in 0..DROPS_PER_TICK {
            self.drops_made += 1;
            self.drops.push_back(LootstoneDrop {
                id: self.drops_made,
                pos: somewhere(&mut self.rng),
                kind: self.kinds[self.rng.usize(..self.kinds.len())],
                ..Default::default()
            });
        }
        self.drops
            .drain(..self.drops.len().saturating_sub(LIVE_DROPS));
        // Each minute one player sweeps, and late drops follow. Each second one goes elsewhere, and asks why.
        let player = &mut self.players[self.rng.usize(..PLAYERS as usize)];
        if tick.is_multiple_of(1200) {
            self.world.command(*player, "/gather")?;
        } else if tick.is_multiple_of(20) {
            player.pos = somewhere(&mut self.rng);
            self.world.command(*player, "/magnet why")?;
        }
        self.pass()?;
        self.do_tasks()
    }

    fn pass(&mut self) -> Result<()> {
        if !self.world.look_ups(&self.players)?.is_empty() {
            self.world.offer(self.drops.make_contiguous())?;
        }
        while let Some(attempt) = self.world.next_attempt()? {
            self.attempts += 1;
            let outcome = OUTCOMES[self.rng.usize(..OUTCOMES.len())];
            if outcome == LOOTSTONE_OUTCOME_DONE {
                self.drops.retain(|drop| drop.id != attempt.drop);
            }
            self.world.report_attempt(outcome)?;
        }
        Ok(())
    }

    fn do_tasks(&mut self) -> Result<()> {
        while let Some(task) = self.world.next_task()? {
            match task.kind {
                LOOTSTONE_TASK_FIND_DROPS => self.world.give_drops(self.drops.make_contiguous())?,
                LOOTSTONE_TASK_LIST_PLAYERS => self.world.give_players(&self.players)?,
                LOOTSTONE_TASK_PULL => self.world.report_attempt(LOOTSTONE_OUTCOME_NO_ROOM)?,
                LOOTSTONE_TASK_READ_GROUND => self.world.give_ground(&self.ground)?,
                LOOTSTONE_TASK_MOVE => {
                    self.moves += 1;
                    self.world.report_move(LOOTSTONE_OUTCOME_DONE)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let server = Server::open_profile(
        &Library::LINKED,
        lootstone_games::Game::Luanti.json(),
        folder.path(),
    )?;
    let layers = [
        LOOTSTONE_BLOCK_SOLID,
        LOOTSTONE_BLOCK_AIR,
        LOOTSTONE_BLOCK_AIR,
    ];
    let mut game = Game {
        rng: Rng::with_seed(0),
        world: server.world("main")?,
        players: Vec::new(),
        kinds: (0..50)
            .map(|kind| server.kind(&format!("kind-{kind}")))
            .collect::<Result<_>>()?,
        drops: VecDeque::with_capacity(LIVE_DROPS + DROPS_PER_TICK),
        ground: Ground::blocks([-16.0, -1.0, -16.0], [32, 3, 32], |[_, y, _]| layers[y]),
        drops_made: 0,
        attempts: 0,
        moves: 0,
    };
    game.world
        .give_settings(&[("gather.lateDrops", "true".into())])?;
    for player in 0..PLAYERS {
        let (id, pos) = (
            server.player(&format!("id-{player}"))?,
            somewhere(&mut game.rng),
        );
        let player = LootstonePlayer {
            pos,
            id,
            flags: LOOTSTONE_PLAYER_OPERATOR,
        };
        game.world.command(player, "/magnet on")?;
        game.players.push(player);
    }

    let mut first = None;
    println!("Minutes  Drops so far  Peak heap  Against the first");
    for part in 0..6 {
        HEAP.reset_peak_usage();
        (part * TEN_MINUTES..(part + 1) * TEN_MINUTES).try_for_each(|tick| game.tick(tick))?;
        let peak = HEAP.peak_usage() as f64 / 1024.0;
        let growth = peak / *first.get_or_insert(peak);
        println!(
            "{:7}  {:12}  {peak:5.0} KiB  {growth:17.2}",
            10 * (part + 1),
            game.drops_made
        );
        ensure!(growth <= MOST_GROWTH, "the memory grows");
    }
    println!("{} pickup attempts, {} moves", game.attempts, game.moves);
    Ok(())
}
