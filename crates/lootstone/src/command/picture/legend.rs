use std::collections::BTreeMap;

use lootstone::sandbox::{Fate, Scene, Terrain};
use lootstone_core::Reason;
use svg::Node;
use svg::node::element::Group;

use super::symbols::{self, GATHERED, OUT_OF_REACH, PULLED, Pixel, REACHABLE, line, text};

const ROW: f64 = 26.0;
const MARK: Pixel = (12.0, 0.0);

/// Lists only what the scene holds.
#[derive(Default)]
pub struct Legend {
    rows: Vec<(Box<dyn Node>, String)>,
    reasons: Vec<Option<Reason>>,
}

impl Legend {
    pub fn of(scene: &Scene) -> Self {
        let (mut moved, mut pulled, mut stayed) = (0, 0, BTreeMap::new());
        for trail in &scene.trails {
            match trail.fate {
                Fate::Moved(_) => moved += 1,
                Fate::Pulled(_) => pulled += 1,
                Fate::Stayed(reason) => *stayed.entry(reason).or_insert(0) += 1,
            }
        }
        let mut legend = Self {
            reasons: stayed.keys().copied().collect(),
            ..Self::default()
        };
        let swatch = |colour| line((0.0, 0.0), (24.0, 0.0), colour).set("stroke-width", 8);
        if !matches!(scene.terrain, Terrain::None) {
            legend.add(
                swatch(REACHABLE),
                "ground within a fair walk, there and back",
            );
        }
        if matches!(scene.terrain, Terrain::Stage(_)) {
            legend.add(swatch(OUT_OF_REACH), "ground that is cut off, or a detour");
        }
        if scene.ring.is_some() {
            legend.add(symbols::centre(MARK), "the centre of the sweep");
            legend.add(symbols::ring(MARK, 9.0), "a ring");
        }
        if moved > 0 {
            legend.add(symbols::before(MARK, GATHERED), "a drop before the sweep");
            legend.add(
                symbols::after(MARK, 5.0),
                &format!("a drop after the sweep ({moved})"),
            );
        }
        if !scene.players.is_empty() {
            legend.add(symbols::player(MARK), "a player");
        }
        if pulled > 0 {
            legend.add(
                symbols::before(MARK, PULLED),
                &format!("a drop that a magnet pulled ({pulled})"),
            );
        }
        for (reason, count) in stayed {
            let mark = symbols::stayed(MARK, legend.number(reason));
            legend.add(mark, &format!("stayed: {} ({count})", reason_text(reason)));
        }
        legend
    }

    fn add(&mut self, mark: impl Node, meaning: &str) {
        self.rows.push((Box::new(mark), meaning.to_owned()));
    }

    pub fn number(&self, reason: Option<Reason>) -> usize {
        self.reasons.partition_point(|&other| other < reason) + 1
    }

    pub fn height(&self) -> f64 {
        ROW * self.rows.len() as f64
    }

    pub fn draw(self) -> Group {
        let row = |(index, (mark, meaning)): (usize, (Box<dyn Node>, String))| {
            let place = format!("translate(0 {})", ROW * (index as f64 + 0.5));
            Group::new()
                .set("transform", place)
                .add(mark)
                .add(text(&meaning, (32.0, 4.5), 13))
        };
        self.rows
            .into_iter()
            .enumerate()
            .map(row)
            .fold(Group::new(), Group::add)
    }
}

pub fn reason_text(reason: Option<Reason>) -> String {
    reason.map_or("out of reach, or not swept".into(), Reason::text)
}
