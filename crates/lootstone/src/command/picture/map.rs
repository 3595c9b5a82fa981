//! One square map. X runs to the right, and Z upwards.

use std::collections::BTreeSet;

use lootstone::sandbox::{Fate, Scene, Terrain};
use lootstone_core::Patch;
use lootstone_core::Point;
use lootstone_core::settings::Ring;
use svg::Node;
use svg::node::element::{Group, Path, Rectangle, SVG, Title};

use super::legend::Legend;
use super::symbols::{self, GATHERED, INK, OUT_OF_REACH, PULLED, Pixel, REACHABLE, label, line};

/// A map's side, in pixels.
pub const MAP: f64 = 640.0;

/// The square of the world that a map shows.
pub struct View {
    middle: Point,
    pub width: f64,
}

/// The rings that hold a drop, or are inside one that does.
fn radii(scene: &Scene) -> Vec<f64> {
    let Some(ring) = scene.ring else {
        return Vec::new();
    };
    let out = |to: Point| {
        scene.centre.distance(Point {
            y: scene.centre.y,
            ..to
        })
    };
    let spots = scene.trails.iter().filter_map(|trail| {
        if let Fate::Moved(to) = trail.fate {
            Some(out(to))
        } else {
            None
        }
    });
    let reach = spots.fold(ring.distance, f64::max) + ring.ring_spacing / 2.0;
    (0..Ring::COUNT)
        .map(|index| ring.radius(index))
        .take_while(|&radius| radius < reach)
        .collect()
}

impl View {
    pub fn of_the_ring(scene: &Scene) -> Option<Self> {
        Some(Self {
            middle: scene.centre,
            width: 2.0 * 1.35 * radii(scene).last()?,
        })
    }

    pub fn of_everything(scene: &Scene, patches: &[Patch]) -> Self {
        let Point { x, y, z } = scene.centre;
        let half = Self::of_the_ring(scene).map_or(6.0, |view| view.width / 2.0);
        let points = (patches.iter().map(|patch| patch.ends[0]))
            .chain(scene.trails.iter().map(|trail| trail.from))
            .chain(scene.players.iter().map(|&(_, pos)| pos));
        let [west, east, south, north] = points.fold(
            [x - half, x + half, z - half, z + half],
            |[w, e, s, n], point| {
                [
                    w.min(point.x),
                    e.max(point.x),
                    s.min(point.z),
                    n.max(point.z),
                ]
            },
        );
        let middle = Point::new(west.midpoint(east), y, south.midpoint(north));
        Self {
            middle,
            width: 1.1 * (east - west).max(north - south),
        }
    }

    fn pixels(&self, metres: f64) -> f64 {
        (metres / self.width * MAP * 10.0).round() / 10.0
    }

    fn pixel(&self, point: Point) -> Pixel {
        let half = self.width / 2.0;
        (
            self.pixels(point.x - self.middle.x + half),
            self.pixels(self.middle.z - point.z + half),
        )
    }

    fn is_near(&self, patch: &Patch) -> bool {
        let [a, b] = patch.ends;
        let overlaps = |a: f64, b: f64, middle: f64| {
            a.min(b) <= middle + self.width / 2.0 && a.max(b) >= middle - self.width / 2.0
        };
        overlaps(a.x, b.x, self.middle.x) && overlaps(a.z, b.z, self.middle.z)
    }
}

fn square(side: f64) -> Rectangle {
    Rectangle::new().set("width", side).set("height", side)
}

pub fn draw(
    scene: &Scene,
    (patches, grain): &(Vec<Patch>, f64),
    view: &View,
    close_up: Option<&View>,
    legend: &Legend,
) -> SVG {
    let background = if matches!(scene.terrain, Terrain::Flat) {
        REACHABLE
    } else {
        "#fbfaf8"
    };
    let mut map = SVG::new()
        .set("width", MAP)
        .set("height", MAP)
        .add(square(MAP).set("fill", background));
    for (is_reachable, colour) in [(false, OUT_OF_REACH), (true, REACHABLE)] {
        let chosen = patches
            .iter()
            .filter(|patch| patch.is_reachable == is_reachable && view.is_near(patch));
        map.append(ground(chosen, *grain, view).set("stroke", colour));
    }
    for radius in radii(scene) {
        map.append(symbols::ring(view.pixel(scene.centre), view.pixels(radius)));
    }
    map.append(drops(scene, view, legend));
    if scene.ring.is_some() {
        map.append(symbols::centre(view.pixel(scene.centre)));
    }
    for (name, pos) in &scene.players {
        let (x, y) = view.pixel(*pos);
        map.append(
            Group::new()
                .add(symbols::player((x, y)))
                .add(label(&symbols::shortened(name, 24), (x, y + 44.0))),
        );
    }
    for &(name, pos) in &scene.landmarks {
        let (x, y) = view.pixel(pos);
        map.append(label(name, (x, y - 26.0)).set("font-style", "italic"));
    }
    if let Some(close_up) = close_up {
        let ((x, y), side) = (view.pixel(close_up.middle), view.pixels(close_up.width));
        map.append(
            square(side)
                .set("x", x - side / 2.0)
                .set("y", y - side / 2.0)
                .set("fill", "none")
                .set("stroke", INK),
        );
    }
    map.add(scale(view))
        .add(square(MAP).set("fill", "none").set("stroke", INK))
}

/// Links are thin lines, and blocks are squares. Each is drawn once, however many floors there are.
fn ground<'a>(patches: impl Iterator<Item = &'a Patch>, grain: f64, view: &View) -> Path {
    let stroke = |patch: &Patch| {
        let [(x1, y1), (x2, y2)] = patch.ends.map(|end| view.pixel(end));
        if patch.ends[0] == patch.ends[1] {
            format!("M{x1} {y1}h.01")
        } else {
            format!("M{x1} {y1}L{x2} {y2}")
        }
    };
    let strokes: BTreeSet<String> = patches.map(stroke).collect();
    let (width, cap) = if grain > 0.0 {
        (view.pixels(grain) + 0.3, "square")
    } else {
        (view.pixels(0.3).clamp(0.7, 2.0), "round")
    };
    Path::new()
        .set("d", String::from_iter(strokes))
        .set("fill", "none")
        .set("stroke-width", width)
        .set("stroke-linecap", cap)
}

fn drops(scene: &Scene, view: &View, legend: &Legend) -> Group {
    let (mut lines, mut marks) = (
        Group::new()
            .set("stroke-opacity", 0.35)
            .set("stroke-width", 0.8),
        Group::new(),
    );
    for trail in &scene.trails {
        let from = view.pixel(trail.from);
        let mut mark = Group::new().add(Title::new(symbols::plain(&trail.label)));
        match trail.fate {
            Fate::Moved(to) => {
                lines.append(line(from, view.pixel(to), GATHERED));
                mark.append(symbols::before(from, GATHERED));
                mark.append(symbols::after(
                    view.pixel(to),
                    view.pixels(0.9).clamp(2.0, 5.5),
                ));
            }
            Fate::Pulled(to) => {
                lines.append(line(from, view.pixel(to), PULLED));
                mark.append(symbols::before(from, PULLED));
            }
            Fate::Stayed(reason) => mark.append(symbols::stayed(from, legend.number(reason))),
        }
        marks.append(mark);
    }
    Group::new().add(lines).add(marks)
}

fn scale(view: &View) -> Group {
    let power = 10_f64.powf((view.width / 4.0).log10().floor());
    let metres = [5.0, 2.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&metres| metres <= view.width / 4.0)
        .unwrap_or(power);
    let (left, right, y) = (16.0, 16.0 + view.pixels(metres), MAP - 16.0);
    let bar = Path::new()
        .set("d", format!("M{left} {}v5H{right}v-5", y - 5.0))
        .set("fill", "none")
        .set("stroke", INK);
    Group::new().add(bar.set("stroke-width", 2)).add(label(
        &format!("{metres} m"),
        (f64::midpoint(left, right), y - 9.0),
    ))
}
