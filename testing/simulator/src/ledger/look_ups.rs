//! A working magnet costs one look-up in each interval, which a crowd shares, and nobody else costs any.

use anyhow::{Result, ensure};
use lootstone_binding::{LootstoneArea, axes};

use super::ROUNDING;
use super::magnet::Magnet;
use crate::settings::Settings;

/// One magnet's look-ups, since it last started to work at this interval.
#[derive(Clone, Copy)]
struct Beat {
    player: usize,
    interval_ms: u64,
    since: u64,
    last: u64,
    count: u64,
    /// How many passes it has waited in line, past its interval.
    overdue: usize,
}

#[derive(Default)]
pub struct LookUps {
    beats: Vec<Beat>,
    /// Who has typed `/magnet why`. It costs a look-up in each pass, until one runs to its end.
    pub asking: Vec<usize>,
    /// Whose last look found more than the budget allowed. They wait in line, and look as the budget has room for them.
    wanting: Vec<usize>,
}

/// Whose reach one pass searches.
#[derive(Default)]
pub struct Looks {
    /// Those whose reach lies in a box, if only by chance.
    pub covered: Vec<usize>,
    /// Those without whom a box would be smaller.
    pub certain: Vec<usize>,
    /// How many boxes are wider than any one reach.
    pub shared: u64,
}

/// How far each of the six faces lies outwards.
type Faces = [f64; 6];

fn faces([a, b, c]: [f64; 3], [x, y, z]: [f64; 3]) -> Faces {
    [-a, -b, -c, x, y, z]
}

fn volume(faces: Faces) -> f64 {
    (0..3).map(|axis| faces[axis] + faces[axis + 3]).product()
}

impl Looks {
    fn new(magnets: &[Magnet], areas: &[LootstoneArea]) -> Result<Self> {
        let reach = |magnet: &Magnet| faces(magnet.pos, magnet.pos).map(|at| at + magnet.radius);
        let mut looks = Self::default();
        let mut single_reaches: Vec<Faces> = Vec::new();
        for area in areas {
            let outer = faces(axes(area.low), axes(area.high));
            let is_inside = |it: &&Magnet| (0..6).all(|at| reach(it)[at] < outer[at] + ROUNDING);
            let inside = Vec::from_iter(magnets.iter().filter(is_inside));
            for (face, edge) in outer.into_iter().enumerate() {
                let mut touching = inside.iter().filter(|it| reach(it)[face] > edge - ROUNDING);
                match (touching.next(), touching.next()) {
                    (Some(only), None) => looks.certain.push(only.player),
                    (first, _) => {
                        ensure!(first.is_some(), "no working magnet needs all of {area:?}")
                    }
                }
            }
            let volumes = || inside.iter().map(|magnet| volume(reach(magnet)) * 1.001);
            ensure!(
                volume(outer) <= volumes().sum(),
                "{area:?} is larger than its magnets' reaches together"
            );
            looks.covered.extend(inside.iter().map(|it| it.player));
            if volumes().all(|own| own < volume(outer)) {
                looks.shared += 1;
                continue;
            }
            let is_much_the_same = |other: &Faces| {
                let both = std::array::from_fn(|face| outer[face].max(other[face]));
                volume(both) < 1.5 * volume(outer).min(volume(*other))
            };
            ensure!(
                !single_reaches.iter().any(is_much_the_same),
                "two magnets that stand together do not share {area:?}"
            );
            single_reaches.push(outer);
        }
        Ok(looks)
    }
}

impl LookUps {
    pub fn check(
        &mut self,
        now: u64,
        settings: &Settings,
        magnets: &[Magnet],
        areas: &[LootstoneArea],
    ) -> Result<Looks> {
        let interval_ms = settings.interval_ms;
        let in_line = magnets
            .iter()
            .filter(|it| self.wanting.contains(&it.player))
            .count();
        self.beats
            .retain(|beat| !self.asking.contains(&beat.player));
        let beat = |&Magnet { player, .. }: &Magnet| {
            let known = (self.beats.iter())
                .find(|beat| (beat.player, beat.interval_ms) == (player, interval_ms));
            *known.unwrap_or(&Beat {
                player,
                interval_ms,
                since: now,
                last: now,
                count: 0,
                overdue: 0,
            })
        };
        self.beats = magnets.iter().map(beat).collect();
        let looks = Looks::new(magnets, areas)?;
        for beat in &mut self.beats {
            let player = beat.player;
            if looks.covered.contains(&player) {
                (beat.last, beat.overdue) = (now, 0);
            }
            beat.count +=
                u64::from(looks.certain.contains(&player) && !self.wanting.contains(&player));
            let (waited, span, count) = (now - beat.last, now - beat.since, beat.count);
            beat.overdue += usize::from(waited >= interval_ms);
            // In each pass, one of those ahead has its turn or leaves the line.
            let waits_its_turn = self.wanting.contains(&player)
                && in_line > settings.max_pickups
                && beat.overdue <= 2 * magnets.len();
            ensure!(
                waited < interval_ms || waits_its_turn,
                "player {player} had no look-up for {waited} ms, at an interval of {interval_ms}"
            );
            // The first may be overdue or for `why`, and the second may follow at once.
            ensure!(
                count <= span / interval_ms + 2,
                "player {player} had {count} look-ups in {span} ms, at an interval of {interval_ms}"
            );
        }
        Ok(looks)
    }

    pub fn pass_ended(&mut self, looks: &Looks, is_budget_spent: bool) {
        self.asking.clear();
        let settled = if is_budget_spent {
            &looks.covered
        } else {
            &looks.certain
        };
        self.wanting.retain(|player| !settled.contains(player));
        if is_budget_spent {
            self.wanting.extend(&looks.covered);
        }
    }
}
