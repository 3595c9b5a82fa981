//! What exports and pictures ask of a world.

use super::World;
use crate::{Ground, Loot, Point, Reason, Server};

impl World {
    /// While a sweep waits for this ground: its centre, the drops to move (the most deserving first), and the drops that stay.
    pub fn awaiting_ground(
        &mut self,
        server: &Server,
        ground: &Ground,
    ) -> Option<(Point, Vec<Point>, Vec<Point>)> {
        let (cx, _, gather, _) = self.parts(server);
        gather.awaiting_ground(cx, ground)
    }

    /// The drops that the last sweep left, and why.
    pub fn left_by_sweep(&self) -> impl Iterator<Item = (u64, Reason)> {
        self.gather.left.iter().map(|left| (left.drop, left.reason))
    }

    /// Why the first working magnet within reach leaves this drop.
    pub fn left_by_magnet(&mut self, server: &Server, loot: &Loot) -> Option<Reason> {
        let (cx, magnets, gather, _) = self.parts(server);
        magnets.explain(cx, &gather.marked(cx, *loot))
    }
}
