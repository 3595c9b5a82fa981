use lootstone_core::{
    Block, Error, Ground, Loot, Outcome, Player, PlayerFlags, Point, Profile, SavedPlayers, Server,
    Task, World,
};

fn main() -> Result<(), Error> {
    let mut server = Server::new(Profile::default(), SavedPlayers::default());
    let mut world = World::new("main");
    let player = Player {
        id: server.player("a")?,
        pos: Point::new(0.0, 0.0, 0.0),
        flags: PlayerFlags::OPERATOR,
    };

    // The game's own state: a gem near the player, one far off, and a floor of 100 by 100 blocks.
    let gem = server.kind("gem")?;
    let mut drops = vec![
        Loot::new(1, Point::new(3.0, 0.0, 0.0), gem),
        Loot::new(2, Point::new(40.0, 0.0, 0.0), gem),
    ];
    let mut inventory = 0;
    let column = |index: usize| {
        if (index / 100).is_multiple_of(3) {
            Block::Solid
        } else {
            Block::Air
        }
    };
    let floor = Ground::from_blocks(
        Point::new(-50.0, -1.0, -50.0),
        [100, 3, 100],
        (0..30_000).map(column).collect(),
    )?;

    world.command(&mut server, player, "/magnet on");
    for now in (0..1000).step_by(50) {
        world.tick(&server, now);
        if now == 500 {
            world.command(&mut server, player, "/gather");
        }

        let areas = world.look_ups(&server, [player])?.to_vec();
        if !areas.is_empty() {
            let found = drops
                .iter()
                .filter(|loot| areas.iter().any(|area| area.contains(loot.pos)));
            world.offer(&server, found.copied())?;
            while let Some(attempt) = world.next_attempt(&server) {
                drops.retain(|loot| loot.id != attempt.drop);
                inventory += 1;
                world.report_attempt(&server, Outcome::Done)?;
            }
        }

        loop {
            match world.poll(&server) {
                Task::Idle | Task::Wait => break,
                Task::Tell(_, line) => println!("{line}"),
                Task::FindDrops(_) => world.give_drops(&server, drops.clone())?,
                Task::ReadGround(_) => world.give_ground(floor.clone())?,
                Task::Move(next) => {
                    let moved = drops.iter_mut().filter(|loot| loot.id == next.drop);
                    moved.for_each(|loot| loot.pos = next.to);
                    world.report_move(&server, Outcome::Done)?;
                }
                _ => {}
            }
        }
    }

    let distance = drops[0].pos.distance(player.pos);
    println!("The player holds {inventory} gem, and the other lies {distance:.0} blocks away.");
    assert!(inventory == 1 && distance < 16.0);
    Ok(())
}
