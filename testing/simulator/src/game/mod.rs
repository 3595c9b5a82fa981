//! The game, with its mod. It trusts the core, so a wrong act is carried out, and it tells the ledger all that it tells the core.

mod act;
mod faults;
mod items;
mod life;
mod magnet;
mod reading;
mod session;
mod tasks;
mod terrain;

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use lootstone_games::Game as Title;
use tempfile::TempDir;

use crate::command::Command;
use crate::facts::{Drop, Player, State, WORLDS};
use crate::ledger::Ledger;
use crate::settings::{Settings, pick};
use crate::{Fault, Totals};
use reading::Reading;
use session::{Session, Setup};
use terrain::Terrain;

/// A bug in the mod, which the ledger is not told of. It shows that one of the ledger's checks can fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    IgnoresClaimsOnSpots,
    ConfirmsAStaleMove,
    ConfirmsAStaleAttempt,
    StartsAStageForEachGather,
    ReadsNothingAfterAVeto,
    CallsAFailureARefusal,
    HidesItsVetoes,
    OmitsStackingData,
    CountsNoWork,
    ClaimsAFasterPace,
    HidesThrowers,
    HidesMiners,
    HidesPermissions,
    MakesCallersOperators,
    CallsNoRoomARefusal,
    DropsTheReach,
    DropsTheOnlyList,
    HidesBystanders,
    LosesTheZones,
    HidesInventoryChanges,
    MakesUpInventoryChanges,
}

struct Game<'a> {
    rng: Rng,
    setup: Setup,
    /// Whether the mod reads for a sweep in slices, and what it is in the middle of in each world.
    slices: bool,
    readings: [Option<Reading>; WORLDS.len()],
    tells_inventories: bool,
    tick_ms: u32,
    /// What the game's clock reads. It may jump.
    clock: u64,
    terrain: Rc<Terrain>,
    players: Vec<Player>,
    drops: Vec<Drop>,
    /// Drops that the mod has taken. As in Hytale, they are removed later, and until then can be taken again.
    removals: Vec<u64>,
    next_id: u64,
    free_ids: Vec<u64>,
    /// The chance of each [`Fault`], wherever it can strike.
    fault_rates: [f64; Fault::COUNT],
    /// `None` while they can't be read.
    written_settings: Option<Settings>,
    session: Session,
    folder: TempDir,
    ledger: Ledger,
    totals: &'a mut Totals,
}

/// Plays one seed, and fails with the first rule that is broken.
pub fn play(seed: u64, totals: &mut Totals) -> Result<()> {
    play_with(None, seed, totals)
}

pub fn play_with(flaw: Option<Flaw>, seed: u64, totals: &mut Totals) -> Result<()> {
    let ticks_before = totals.ticks;
    let mut game = Game::new(Rng::with_seed(seed), flaw, totals)?;
    let result = game.storm().and_then(|()| game.calm());
    result.with_context(|| format!("tick {}", game.totals.ticks - ticks_before))
}

impl<'a> Game<'a> {
    fn new(mut rng: Rng, flaw: Option<Flaw>, totals: &'a mut Totals) -> Result<Self> {
        let title = pick(&mut rng, &Title::ALL);
        let hub = pick(
            &mut rng,
            &[[0.0; 3], [-37.0, 64.0, 5.0], [1e7, 100.0, -1e7]],
        );
        let terrain = match title {
            Title::Other | Title::RiskOfRain2 => Terrain::graph(&mut rng, hub),
            _ => Terrain::blocks(&mut rng, hub),
        };
        let is_crowd = rng.u8(..16) == 0;
        let count = if is_crowd {
            rng.usize(10..=24)
        } else {
            pick(&mut rng, &[1, 1, 2, 2, 3, 4, 5, 6])
        };
        let terrain = if is_crowd { terrain.cramped() } else { terrain };
        let players: Vec<Player> = (0..count)
            .map(|index| life::newcomer(&mut rng, &terrain, index))
            .collect();
        let written_settings = Some(Settings::random(&mut rng, title, hub));
        let folder = tempfile::tempdir()?;
        session::write_settings(folder.path(), written_settings.as_ref())?;
        let pace = pick(&mut rng, &[None, None, None, Some(2), Some(5), Some(16)]);
        let has_vetoes = pace.map_or(title != Title::Other, |_| rng.bool());
        let setup = Setup {
            flaw,
            title,
            pace,
            has_vetoes,
        };
        let mut game = Self {
            setup,
            slices: rng.u8(..4) > 0,
            readings: Default::default(),
            tells_inventories: rng.u8(..6) > 0,
            tick_ms: pick(&mut rng, &[16, 33, 50, 50, 90]),
            clock: pick(&mut rng, &[0, 1_800_000_000_000]),
            session: Session::open(&mut rng, setup, folder.path(), players.len())?,
            ledger: Ledger::new(title, pace, &terrain.ground, hub, players.len()),
            terrain: terrain.into(),
            players,
            drops: Vec::new(),
            removals: Vec::new(),
            next_id: pick(&mut rng, &[0, 1 << 63]),
            free_ids: Vec::new(),
            fault_rates: faults::random_rates(&mut rng),
            written_settings,
            folder,
            totals,
            rng,
        };
        game.start()?;
        Ok(game)
    }

    fn storm(&mut self) -> Result<()> {
        for player in 0..self.players.len() {
            // Some leave it to `startsOn`.
            if self.rng.u8(..6) > 0 {
                self.say(player, Command::Switch(true))?;
            }
        }
        for _ in 0..self.rng.u32(40..200) {
            self.live()?;
            self.misbehave()?;
            self.tick()?;
        }
        Ok(())
    }

    /// The faults stop, and all that is owed must arrive.
    fn calm(&mut self) -> Result<()> {
        self.fault_rates = Default::default();
        for player in 0..self.players.len() {
            self.players[player].state = State::Alive;
            if self.rng.bool() {
                self.empty_pockets(player);
            }
        }
        self.settle()?;
        self.scatter(12);
        self.ask_for_sweep(0)?;
        self.settle()?;
        self.scatter(6);
        // Now and then, long enough for a loud refusal to run out.
        let rest_ms = if self.rng.u8(..40) == 0 { 31_000 } else { 1200 };
        for _ in 0..rest_ms / self.tick_ms {
            self.tick()?;
        }
        self.settle()
    }

    fn settle(&mut self) -> Result<()> {
        let tries = self.drops.len() * self.players.len();
        let mut ticks_left =
            self.ledger.patience_ms(tries, self.tick_ms.into()) / u64::from(self.tick_ms);
        loop {
            let accepts =
                |player, drop: &Drop, checks| self.refusal(player, drop, checks).is_none();
            let Some(debt) = self.ledger.debt(&self.players, &self.drops, accepts) else {
                return Ok(());
            };
            ensure!(ticks_left > 0, "long after the last fault, {debt}");
            ticks_left -= 1;
            self.tick()?;
        }
    }

    fn begin_tick(&mut self) -> Result<()> {
        self.ledger.next_tick(self.clock);
        (self.session.worlds.iter()).try_for_each(|world| world.tick(self.clock))
    }

    fn tick(&mut self) -> Result<()> {
        self.totals.ticks += 1;
        self.clock += u64::from(self.tick_ms);
        self.age_drops();
        self.begin_tick()?;
        for world in 0..WORLDS.len() {
            self.magnet_pass(world)?;
            self.remove_taken();
            self.do_tasks(world)?;
        }
        self.ledger.books.audit(&self.players, &self.drops)
    }
}
