//! `lootstone` with no arguments: magnets pull, the boss falls, and the sweep runs.

use anyhow::{Context, Result};
use lootstone::sandbox::{Fate, Sandbox, Scenario, Snapshot};
use lootstone_core::Point;
use serde_json::{Value, json};

use crate::report::Report;
use crate::{demo_stage, picture};

const PICTURE: &str = "lootstone-demo.svg";
const STAGE_FILE: &str = "stage.json.gz";
const MINER: Point = Point::new(-33.0, 0.0, 24.0);
const PACKER: Point = Point::new(36.0, 0.0, 22.0);

fn drops() -> Vec<Value> {
    let mut random = fastrand::Rng::with_seed(3);
    let mut scatter = |around: Point, spread: f64| {
        let mut offset = || (random.f64() * 2.0 - 1.0) * spread;
        Point::new(around.x + offset(), around.y, around.z + offset())
    };
    let mut drops = vec![
        json!({"pos": [-24, 0, -32], "kind": "scrapper", "is": ["fixture"]}),
        json!({"pos": [42, 0, 4], "kind": "cube", "is": ["command_cube", "open"]}),
        json!({"pos": [-42, 0, -12], "kind": "cube", "is": ["command_cube"]}),
    ];
    for player in [MINER, PACKER] {
        drops.extend(
            (0..6).map(|_| json!({"pos": scatter(player, 4.8), "kind": "ore", "count": 8})),
        );
    }
    for (_, landmark) in demo_stage::LANDMARKS {
        drops.extend((0..3).map(|_| json!({"pos": scatter(landmark, 2.8), "kind": "gem"})));
    }
    for corner in [
        Point::new(-8.0, 0.0, 40.0),
        Point::new(18.0, 0.0, 38.0),
        Point::new(-4.0, 0.0, -41.0),
    ] {
        drops.extend((0..6).map(|_| json!({"pos": scatter(corner, 8.0), "kind": "gem"})));
    }
    drops
        .iter_mut()
        .zip(1..)
        .for_each(|(drop, id)| drop["id"] = json!(id));
    drops
}

fn story() -> Value {
    json!({
        "ground": STAGE_FILE,
        "teleporter": [0, 0, 0],
        "players": [{"name": "miner", "pos": MINER}, {"name": "packer", "pos": PACKER, "slots": 1, "holds": {"ore": 36}}],
        "drops": drops(),
        "steps": [
            {"expect": {}},
            {"say": ["miner", "/magnet"]}, {"say": ["packer", "/magnet"]},
            {"wait": 500}, {"say": ["packer", "/magnet why"]}, {"wait": 100},
            {"expect": {}},
            {"event": "boss_defeated"}, {"wait": 3500},
            {"expect": {}},
        ],
    })
}

fn held(snapshot: &Snapshot, name: &str) -> u64 {
    snapshot.holds[name].values().sum()
}

fn items(snapshot: &Snapshot) -> u64 {
    let lying: u64 = snapshot
        .ground
        .values()
        .map(|drop| u64::from(drop.count))
        .sum();
    lying
        + snapshot
            .holds
            .keys()
            .map(|name| held(snapshot, name))
            .sum::<u64>()
}

pub fn play() -> Result<Report> {
    let folder = tempfile::tempdir().context("can't make a temporary folder")?;
    demo_stage::stage().write(&folder.path().join(STAGE_FILE))?;
    let scenario = Scenario::parse(&story().to_string(), folder.path())?;
    let mut sandbox = Sandbox::default();
    let checkpoints = lootstone::sandbox::play(&scenario, &mut sandbox, folder.path())?;
    let [start, pulled, swept] = [0, 1, 2].map(|index| &checkpoints[index].snapshot);

    let mut scene = sandbox.scene()?;
    scene.landmarks = demo_stage::LANDMARKS.to_vec();
    let path = std::path::absolute(PICTURE)?;
    let about = "Two magnets pull what fits. Then the boss falls, and the rest comes to ground that players can walk to.";
    picture::write(&path, "Lootstone's built-in stage", about, &scene)?;

    let mut report = Report::default();
    report.say(format!(
        "{} drops lie on an island with a cliff, a roof, a pit and a wall.",
        start.ground.len()
    ));
    report.say("");
    report.say("Two players type /magnet. One of them has little room, and asks /magnet why.");
    for (name, lines) in &pulled.chat {
        report.say(format!(
            "  {name} pulls in {} items, and reads:",
            held(pulled, name) - held(start, name)
        ));
        lines
            .iter()
            .for_each(|line| report.say(format!("    {line}")));
    }
    report.say("");
    report.say("The boss falls. Three seconds later the sweep runs, and everyone reads:");
    swept.chat["miner"]
        .iter()
        .for_each(|line| report.say(format!("    {line}")));
    let spots = scene.trails.iter().filter_map(|trail| {
        if let Fate::Moved(to) = trail.fate {
            Some(to)
        } else {
            None
        }
    });
    let farthest = spots
        .map(|spot| spot.distance(scene.centre))
        .fold(0.0, f64::max);
    report.say(format!(
        "  The farthest of them now lies {farthest:.0} m from the teleporter."
    ));
    report.say("");
    report.say(format!(
        "Items before: {}. Items after: {}.",
        items(start),
        items(swept)
    ));
    report.say(format!("Picture: {}", path.display()));
    Ok(report)
}
