use anyhow::{Result, ensure};
use lootstone_core::{
    Event, Ground, Kind, Loot, Outcome, Point, Profile, SavedPlayers, Server, SettingsSource, Task,
    World,
};
use serde_json::json;

use crate::Ring;

/// Asks the core for a ring, through its public API.
pub struct Planner {
    server: Server,
    lift: f64,
}

impl Planner {
    pub fn new(ring: Ring) -> Result<Self> {
        let mut settings = json!({ "gather": ring });
        settings["gather"]["delay"] = json!(0);
        settings["gather"]["maxDrops"] = json!(1000);
        let mut server = Server::new(Profile::default(), SavedPlayers::default());
        let warnings = server.load_settings(SettingsSource::Json(settings.to_string().as_bytes()));
        ensure!(warnings.is_empty(), "{warnings:?}");
        Ok(Self {
            server,
            lift: ring.height_offset,
        })
    }

    /// The ground under each drop that found a spot.
    pub fn spots(&self, ground: &Ground, centre: Point, drops: usize) -> Result<Vec<Point>> {
        let far_away = |id| Point::new(centre.x + 1000.0 + id as f64, centre.y, centre.z);
        let drops = (0..drops as u64).map(|id| Loot::new(id, far_away(id), Kind::default()));
        let (server, mut world, mut spots) = (&self.server, World::new("main"), Vec::new());
        world.event(server, Event::BossDefeated, centre)?;
        loop {
            match world.poll(server) {
                Task::FindDrops(_) => world.give_drops(server, drops.clone())?,
                Task::ReadGround(_) => world.give_ground(ground.clone())?,
                Task::Move(next) => {
                    spots.push(Point {
                        y: next.to.y - self.lift,
                        ..next.to
                    });
                    world.report_move(server, Outcome::Done)?;
                }
                Task::Wait => world.tick(server, 0),
                Task::Idle => return Ok(spots),
                _ => {}
            }
        }
    }
}
