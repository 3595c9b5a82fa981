//! The marks that the map and the legend share. They differ in shape as well as in colour.

use lootstone_core::one_line;
use svg::node::element::{Circle, Group, Line, Path, Text};

pub type Pixel = (f64, f64);

pub const INK: &str = "#22272e";
pub const REACHABLE: &str = "#a9dcbb";
pub const OUT_OF_REACH: &str = "#c9c2bb";
pub const GATHERED: &str = "#1558b0";
pub const PULLED: &str = "#8a3fb8";
const STAYED: &str = "#c4420e";

/// Users' text stays text: the library escapes markup, and what XML can't hold at all is replaced.
pub fn plain(content: &str) -> String {
    one_line(content).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

pub fn shortened(line: &str, most: usize) -> String {
    line.char_indices()
        .nth(most)
        .map_or(line.to_owned(), |(end, _)| format!("{}...", &line[..end]))
}

pub fn text(content: &str, (x, y): Pixel, size: u32) -> Text {
    Text::new(plain(content))
        .set("x", x)
        .set("y", y)
        .set("font-size", size)
        .set("fill", INK)
}

/// A text that stays legible over the map.
pub fn label(content: &str, at: Pixel) -> Group {
    let centred = || text(content, at, 13).set("text-anchor", "middle");
    let halo = centred()
        .set("stroke", "white")
        .set("stroke-width", 4)
        .set("stroke-linejoin", "round");
    Group::new().add(halo).add(centred())
}

pub fn line(from: Pixel, to: Pixel, colour: &str) -> Line {
    Line::new()
        .set("x1", from.0)
        .set("y1", from.1)
        .set("x2", to.0)
        .set("y2", to.1)
        .set("stroke", colour)
}

fn circle((x, y): Pixel, radius: f64) -> Circle {
    Circle::new().set("cx", x).set("cy", y).set("r", radius)
}

pub fn ring(centre: Pixel, radius: f64) -> Circle {
    circle(centre, radius)
        .set("fill", "none")
        .set("stroke", INK)
        .set("stroke-width", 0.8)
        .set("stroke-dasharray", "4 3")
}

pub fn before(at: Pixel, colour: &str) -> Circle {
    circle(at, 3.0)
        .set("fill", "white")
        .set("stroke", colour)
        .set("stroke-width", 1.3)
}

pub fn after(at: Pixel, radius: f64) -> Circle {
    circle(at, radius)
        .set("fill", GATHERED)
        .set("stroke", "white")
        .set("stroke-width", 0.8)
}

/// `number` is that of its reason in the legend.
pub fn stayed((x, y): Pixel, number: usize) -> Group {
    let square = Path::new()
        .set("d", format!("M{} {}h15v15h-15z", x - 7.5, y - 7.5))
        .set("fill", STAYED)
        .set("stroke", "white");
    let digit = text(&number.to_string(), (x, y + 4.0), 11)
        .set("fill", "white")
        .set("text-anchor", "middle");
    Group::new()
        .add(square)
        .add(digit.set("font-weight", "bold"))
}

pub fn player((x, y): Pixel) -> Path {
    Path::new()
        .set("d", format!("M{x} {}l7 12h-14z", y - 7.0))
        .set("fill", PULLED)
        .set("stroke", "white")
}

pub fn centre((x, y): Pixel) -> Path {
    Path::new()
        .set("d", format!("M{x} {}l8 8l-8 8l-8 -8z", y - 8.0))
        .set("fill", INK)
        .set("stroke", "white")
}
