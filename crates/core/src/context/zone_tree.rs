//! A world's no-magnet zones, nested in boxes so that far ones cost nothing.

use std::sync::Arc;

use crate::{Area, Point};

/// A clone is cheap.
#[derive(Clone, Default)]
pub struct ZoneTree(Option<Arc<Branch>>);

struct Branch {
    bounds: Area,
    /// `None` if the bounds are one zone.
    halves: Option<[ZoneTree; 2]>,
}

impl ZoneTree {
    pub fn new(zones: &mut [Area]) -> Self {
        let Some(bounds) = zones.iter().copied().reduce(Area::union) else {
            return Self(None);
        };
        let is_wide = bounds.high.x - bounds.low.x > bounds.high.z - bounds.low.z;
        let along = |zone: &Area| if is_wide { zone.low.x } else { zone.low.z };
        zones.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let (first, second) = zones.split_at_mut(zones.len() / 2);
        let halves = (!first.is_empty()).then(|| [Self::new(first), Self::new(second)]);
        Self(Some(Arc::new(Branch { bounds, halves })))
    }

    #[inline]
    pub fn contains(&self, pos: Point) -> bool {
        self.0.as_ref().is_some_and(|branch| branch.contains(pos))
    }
}

impl Branch {
    fn contains(&self, pos: Point) -> bool {
        self.bounds.contains(pos)
            && (self.halves.as_ref())
                .is_none_or(|halves| halves.iter().any(|half| half.contains(pos)))
    }
}
