use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use lootstone_core::{
    Loot, Outcome, Player, Point, Profile, SavedPlayers, Server, SettingsSource, Task, World,
};

use crate::timing::{report, side_by_side, timed};

const TICK_MS: u64 = 50;
const TICKS_A_SECOND: u64 = 1000 / TICK_MS;
const KINDS: usize = 50;
const DROPS_A_PLAYER: usize = 50;

/// Players with full inventories among drops, so that every second is like the last.
struct Crowd {
    server: Server,
    world: World,
    players: Vec<Player>,
    drops: Vec<Loot>,
    /// What the game's index finds in each box, by its corners.
    found: HashMap<[u64; 2], Vec<Loot>>,
    batch: Vec<Loot>,
    now: u64,
    offers: usize,
    attempts: usize,
}

impl Crowd {
    /// The players, and the drops among them, lie scattered over a square with this side.
    fn new(players: usize, drops: usize, side: f64) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut anywhere = || Point::new(side * random.f64(), 0.0, side * random.f64());
        let mut server = Server::new(Profile::default(), SavedPlayers::default());
        let mut world = World::new("main");
        let mut join = |number: usize| {
            let player = Player {
                id: server.player(&number.to_string())?,
                pos: anywhere(),
                ..Player::default()
            };
            world.command(&mut server, player, "/magnet on");
            while world.poll(&server) != Task::Idle {}
            Ok(player)
        };
        let players = (0..players).map(&mut join).collect::<Result<_>>()?;
        let mut spill = |id: usize| {
            Ok(Loot::new(
                id as u64,
                anywhere(),
                server.kind(&(id % KINDS).to_string())?,
            ))
        };
        let drops = (0..drops).map(&mut spill).collect::<Result<_>>()?;
        let (found, batch) = (HashMap::new(), Vec::new());
        Ok(Self {
            server,
            world,
            players,
            drops,
            found,
            batch,
            now: 0,
            offers: 0,
            attempts: 0,
        })
    }

    /// Each player reaches a quarter of the drops that there are for one.
    fn at_one_density(players: usize) -> Result<Self> {
        Self::new(
            players,
            players * DROPS_A_PLAYER,
            20.0 * (players as f64).sqrt(),
        )
    }

    /// Returns the time spent in the core.
    fn tick(&mut self) -> Result<Duration> {
        self.now += TICK_MS;
        self.batch.clear();
        let start = ThreadTime::now();
        self.world.tick(&self.server, self.now);
        let areas = self
            .world
            .look_ups(&self.server, self.players.iter().copied())?;
        let scheduling = start.elapsed();
        if areas.is_empty() {
            return Ok(scheduling);
        }
        for area in areas {
            let search = || {
                self.drops
                    .iter()
                    .filter(|loot| area.contains(loot.pos))
                    .copied()
                    .collect()
            };
            self.batch.extend(
                &*self
                    .found
                    .entry([area.low.x, area.high.x].map(f64::to_bits))
                    .or_insert_with(search),
            );
        }
        self.offers += self.batch.len();
        Ok(scheduling + timed(|| self.hand_out())?)
    }

    fn hand_out(&mut self) -> Result<()> {
        self.world.offer(&self.server, self.batch.iter().copied())?;
        while self.world.next_attempt(&self.server).is_some() {
            self.attempts += 1;
            self.world.report_attempt(&self.server, Outcome::NoRoom)?;
        }
        Ok(())
    }

    fn play(&mut self, seconds: u64) -> Result<Duration> {
        (0..seconds * TICKS_A_SECOND).map(|_| self.tick()).sum()
    }

    /// One second's passes, from the shortest to the longest.
    fn passes(&mut self) -> Result<Vec<Duration>> {
        let mut passes = (0..TICKS_A_SECOND)
            .map(|_| self.tick())
            .collect::<Result<Vec<_>>>()?;
        passes.sort();
        Ok(passes)
    }

    /// The bytes that go with the server and its world.
    fn into_core_bytes(self) -> f64 {
        -allocation_counter::measure(|| drop((self.server, self.world))).bytes_current as f64
    }
}

pub fn bench() -> Result<()> {
    let (mut small, mut large) = (Crowd::at_one_density(200)?, Crowd::at_one_density(2000)?);
    // Long enough for every drop in reach to have had its turn.
    small.play(60)?;
    large.play(60)?;
    let mut steady = Ok(Duration::ZERO);
    let allocations = allocation_counter::measure(|| steady = small.play(10)).count_total;
    steady?;
    println!(
        "Allocations in 10 s of steady passes for 200 players among 10,000 drops: {allocations}"
    );
    ensure!(allocations == 0, "a steady pass must allocate nothing");

    let seconds = side_by_side([&mut || large.play(1), &mut || small.play(1)])?;
    let [large_ms, small_ms] = seconds.map(|ms| ms / TICKS_A_SECOND as f64);
    report(
        "A pass for 2,000 players among 100,000 drops, against 200 among 10,000",
        "ms",
        large_ms,
        small_ms,
        8.0,
    );
    let [large_mb, small_mb] = [large, small].map(|crowd| crowd.into_core_bytes() / 1e6);
    report(
        "The core's memory in the same two",
        "MB",
        large_mb,
        small_mb,
        12.0,
    );

    for kinds in [1, KINDS] {
        let [mut few, mut many] = [Crowd::new(25, 1000, 4.0)?, Crowd::new(100, 1000, 4.0)?];
        // With many kinds, 100 players have more probes than the budget allows, and 25 would not. So 25 get a quarter of it.
        if kinds > 1 {
            (few.server).load_settings(SettingsSource::Pairs(&[("maxPickupsPerTick", "16")]));
        }
        for crowd in [&mut few, &mut many] {
            let first = Vec::from_iter(crowd.drops[..kinds].iter().map(|loot| loot.kind));
            (crowd.drops.iter_mut().zip(first.iter().cycle()))
                .for_each(|(loot, &kind)| loot.kind = kind);
            // Long enough for every player to have tried every drop.
            crowd.play(90)?;
        }
        let budget = few.server.settings().max_pickups_per_tick;
        let mut compare = |rank: u64| {
            let pass = |crowd: &mut Crowd| Ok(crowd.passes()?[rank as usize]);
            side_by_side([&mut || pass(&mut many), &mut || pass(&mut few)])
        };
        let [worst_of_many, worst_of_few] = compare(TICKS_A_SECOND - 1)?;
        let [many, few] = compare(TICKS_A_SECOND / 2)?;
        let what = format!(
            "The median pass for 100 players at one heap of 1,000 drops of {kinds} kinds, against 25 with {budget} attempts a tick"
        );
        report(&what, "ms", many, few, 5.0);
        let what = "The worst pass of a second at the same heap";
        match kinds {
            1 => report(what, "ms", worst_of_many, worst_of_few, 6.0),
            _ => println!("    {what}: {worst_of_many:.3} against {worst_of_few:.3} ms"),
        }
    }

    let mut heap = Crowd::new(1, 1000, 4.0)?;
    heap.play(60)?;
    let [attempts, offers] = [heap.attempts, heap.offers].map(|count| count as f64 / 60.0);
    report(
        "A full inventory in 1,000 stacks of 50 kinds, against trying every stack on every scan",
        "attempts a second",
        attempts,
        offers,
        0.01,
    );
    Ok(())
}
