use serde::{Deserialize, Serialize};

use crate::base::limits;

/// A position, in the game's own unit. Y is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 3]", into = "[f64; 3]")]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Point {
    /// The point at these coordinates.
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// The length of the straight line to `other`.
    pub fn distance(self, other: Self) -> f64 {
        self.distance_squared(other).sqrt()
    }

    pub(crate) fn distance_squared(self, other: Self) -> f64 {
        let (x, y, z) = (self.x - other.x, self.y - other.y, self.z - other.z);
        x * x + y * y + z * z
    }

    /// The distance as seen from above.
    pub(crate) fn level_distance(self, other: Self) -> f64 {
        self.distance(Self { y: self.y, ..other })
    }

    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        Self::new(
            mix(self.x, other.x),
            mix(self.y, other.y),
            mix(self.z, other.z),
        )
    }

    /// False for NaN, too.
    pub(crate) fn is_in_range(self) -> bool {
        Area::cube(Self::default(), limits::COORDINATE).contains(self)
    }
}

impl From<[f64; 3]> for Point {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Point> for [f64; 3] {
    fn from(point: Point) -> Self {
        [point.x, point.y, point.z]
    }
}

/// A box along the axes, its faces included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The corner with the lowest coordinates.
    pub low: Point,
    /// The corner with the highest coordinates.
    pub high: Point,
}

impl Area {
    pub(crate) const EVERYWHERE: Self = Self {
        low: Point::new(-1e12, -1e12, -1e12),
        high: Point::new(1e12, 1e12, 1e12),
    };

    /// Whether `point` is inside the box or on it.
    pub fn contains(&self, point: Point) -> bool {
        (self.low.x..=self.high.x).contains(&point.x)
            && (self.low.z..=self.high.z).contains(&point.z)
            && (self.low.y..=self.high.y).contains(&point.y)
    }

    pub(crate) fn cube(centre: Point, reach: f64) -> Self {
        // Keeps the edge inside, however its sum is rounded far from the origin.
        let reach = reach + 1e-6;
        Self::around(centre, reach, reach)
    }

    pub(crate) fn around(Point { x, y, z }: Point, sideways: f64, upwards: f64) -> Self {
        Self {
            low: Point::new(x - sideways, y - upwards, z - sideways),
            high: Point::new(x + sideways, y + upwards, z + sideways),
        }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            low: Self::between(self.low, other.low).low,
            high: Self::between(self.high, other.high).high,
        }
    }

    /// It contains nothing if the two do not meet.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            low: Self::between(self.low, other.low).high,
            high: Self::between(self.high, other.high).low,
        }
    }

    pub(crate) fn between(a: Point, b: Point) -> Self {
        Self {
            low: Point::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z)),
            high: Point::new(a.x.max(b.x), a.y.max(b.y), a.z.max(b.z)),
        }
    }
}
