//! Everyone in a world, magnet or not, as the game last listed them.

use crate::{Player, PlayerId, Point};

/// A sweep takes nothing from this close to another player.
const ELBOW_ROOM: f64 = 6.0;

#[derive(Default)]
pub struct Roster(pub Vec<Player>);

impl Roster {
    pub fn find(&self, id: PlayerId) -> Option<Player> {
        self.0.iter().copied().find(|player| player.id == id)
    }

    pub fn has_company(&self) -> bool {
        self.0.len() > 1
    }

    /// Where the living players stand, `but` for one.
    pub fn bodies(&self, but: PlayerId) -> impl Iterator<Item = Point> {
        let living = (self.0.iter()).filter(move |player| player.id != but && player.has_body());
        living.map(|player| player.pos)
    }

    /// Whether `pos` lies in front of a living player other than `caller`.
    pub fn is_beside_another(&self, pos: Point, caller: PlayerId) -> bool {
        (self.bodies(caller)).any(|body| body.distance_squared(pos) <= ELBOW_ROOM * ELBOW_ROOM)
    }
}
