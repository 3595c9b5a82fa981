//! Draws a scene from above, as SVG: a map, a close-up of the ring if the map is wide, and a legend.

mod legend;
mod map;
mod symbols;

use std::path::Path;

use anyhow::{Context, Result};
use lootstone::sandbox::{Scene, Terrain};
use svg::Document;
use svg::node::element::Rectangle;

pub use legend::reason_text;
use map::{MAP, View};
use symbols::{shortened, text};

const MARGIN: f64 = 20.0;
const HEADER: f64 = 68.0;
const LEGEND: f64 = 320.0;
/// A ring that takes less of the map's width than this gets a close-up.
const LEGIBLE_SHARE: f64 = 0.3;

pub fn write(path: &Path, title: &str, about: &str, scene: &Scene) -> Result<()> {
    svg::save(path, &draw(title, about, scene))
        .with_context(|| format!("can't write {}", path.display()))
}

fn draw(title: &str, about: &str, scene: &Scene) -> Document {
    let ground = match &scene.terrain {
        Terrain::Stage(ground) => (ground.patches(scene.centre), ground.grain()),
        Terrain::Flat | Terrain::None => (Vec::new(), 0.0),
    };
    let whole = View::of_everything(scene, &ground.0);
    let close_up = View::of_the_ring(scene).filter(|ring| ring.width < LEGIBLE_SHARE * whole.width);
    let views: Vec<View> = [whole].into_iter().chain(close_up).collect();
    let legend = legend::Legend::of(scene);

    let legend_x = MARGIN + views.len() as f64 * (MAP + MARGIN);
    let (width, height) = (
        legend_x + LEGEND,
        HEADER + MAP.max(legend.height()) + MARGIN,
    );
    let fitting =
        |line: &str, pixels_a_letter: f64| shortened(line, (width / pixels_a_letter) as usize);
    let mut document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "sans-serif")
        .add(
            Rectangle::new()
                .set("width", width)
                .set("height", height)
                .set("fill", "white"),
        )
        .add(text(&fitting(title, 14.0), (MARGIN, 32.0), 20).set("font-weight", "bold"))
        .add(text(&fitting(about, 7.5), (MARGIN, 54.0), 13));
    for (index, view) in views.iter().enumerate() {
        let map = map::draw(scene, &ground, view, views.get(index + 1), &legend);
        document = document.add(
            map.set("x", MARGIN + index as f64 * (MAP + MARGIN))
                .set("y", HEADER),
        );
    }
    document.add(
        legend
            .draw()
            .set("transform", format!("translate({legend_x} {HEADER})")),
    )
}
