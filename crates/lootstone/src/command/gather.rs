//! `lootstone gather`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lootstone::files::Stage;
use lootstone::sandbox::{Fate, Scene, Terrain, Trail};
use lootstone_core::limits;
use lootstone_core::{
    Ground, Kind, Loot, LootFlags, Outcome, PlayerId, Point, Profile, SavedPlayers, Server,
    SettingsSource, Task, World, settings,
};
use serde_json::json;

use crate::picture;
use crate::report::Report;

/// Made-up drops start this far above the stage, so that those which stay take no room from the rest.
const ABOVE_THE_STAGE: f64 = 1e6;
const WHOLE_STAGE: &str =
    r#"{"name": "this game", "checks": ["claim"], "gathersWholeStage": true}"#;
const MOST_DROPS: i64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lootstone gather --stage sweep-1.json.gz --centre -40,12.5,8 --drops 60 --picture ring.svg
  lootstone gather --stage sweep-1.json.gz --centre 0,0,0 --drops 8 --config config.json --json")]
pub struct Arguments {
    /// A navigation graph or an exported sweep: JSON, plain or gzipped
    #[arg(long, value_name = "FILE")]
    stage: PathBuf,
    /// The middle of the ring. Y is up
    #[arg(long, visible_alias = "center", value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    centre: Point,
    /// How many drops there are. They are numbered from 0
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(0..=MOST_DROPS))]
    drops: u32,
    /// The settings, as in config.json
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Print the plan as JSON
    #[arg(long)]
    json: bool,
    /// Draw the plan, as SVG
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

fn point(text: &str) -> Result<Point> {
    let numbers: Result<Vec<f64>, _> = text
        .split(',')
        .map(|number| number.trim().parse())
        .collect();
    match numbers.as_deref() {
        Ok(&[x, y, z])
            if [x, y, z]
                .iter()
                .all(|axis| axis.abs() <= limits::COORDINATE) =>
        {
            Ok(Point::new(x, y, z))
        }
        Ok([_, _, _]) => bail!(limits::OUT_OF_RANGE),
        _ => bail!("give three numbers, such as -40,12.5,8"),
    }
}

pub fn plan(arguments: &Arguments) -> Result<Report> {
    let mut report = Report::default();
    let profile = Profile::from_json(WHOLE_STAGE)?;
    let mut server = Server::new(profile, SavedPlayers::default());
    if let Some(path) = &arguments.config {
        report.notes = configure(&mut server, path)?;
    }
    let stage = Stage::read(&arguments.stage)?;
    let ground = stage
        .ground
        .build()
        .with_context(|| arguments.stage.display().to_string())?;
    let (centre, count) = (arguments.centre, arguments.drops as usize);
    let starts = starts(&stage, &ground, centre, count);
    let fates = sweep(&server, &ground, centre, &starts, &stage.staying)?;

    let moved = fates
        .iter()
        .filter(|fate| matches!(fate, Fate::Moved(_)))
        .count();
    let summary = format!(
        "{moved} of {count} drops find a spot round {}.",
        coordinates(centre)
    );
    if let Some(path) = &arguments.picture {
        let trail = |(number, (&from, &fate))| Trail {
            label: format!("drop {number}"),
            from,
            fate,
        };
        let fixed = |&from| Trail {
            label: "not part of this sweep".into(),
            from,
            fate: Fate::Stayed(None),
        };
        let trails = starts
            .iter()
            .zip(&fates)
            .enumerate()
            .map(trail)
            .chain(stage.staying.iter().map(fixed))
            .collect();
        let ring = Some(server.settings().gather.ring);
        let scene = Scene {
            terrain: Terrain::Stage(ground),
            centre,
            ring,
            trails,
            players: Vec::new(),
            landmarks: Vec::new(),
        };
        let made_up = if count > stage.drops.len() {
            " Where they lay before is made up."
        } else {
            ""
        };
        picture::write(path, &stage.name, &format!("{summary}{made_up}"), &scene)?;
    }
    if arguments.json {
        report.output.push(as_json(&fates));
    } else {
        describe(&mut report, &fates, centre);
        report.say(summary);
        arguments
            .picture
            .iter()
            .for_each(|path| report.say(format!("Picture: {}", path.display())));
    }
    Ok(report)
}

/// Returns the warnings. Unlike a game, the command has no reason to carry on with settings that it can't read.
fn configure(server: &mut Server, path: &Path) -> Result<Vec<String>> {
    let bytes = lootstone::files::read(path, limits::SETTINGS_BYTES)?;
    settings::read(&Profile::default().dialect, SettingsSource::Json(&bytes))
        .with_context(|| path.display().to_string())?;
    let warnings = server.load_settings(SettingsSource::Json(&bytes));
    Ok(warnings
        .iter()
        .map(|warning| format!("warning: {}: {warning}", path.display()))
        .collect())
}

/// Where the drops lie: as the export says, or else scattered over the stage.
fn starts(stage: &Stage, ground: &Ground, centre: Point, count: usize) -> Vec<Point> {
    let (nodes, mut random) = (ground.standing_places(), fastrand::Rng::with_seed(1));
    let height = centre.y - ABOVE_THE_STAGE.copysign(centre.y);
    let made_up = std::iter::repeat_with(|| Point {
        y: height,
        ..*random.choice(&nodes).unwrap_or(&centre)
    });
    stage
        .drops
        .iter()
        .copied()
        .chain(made_up)
        .take(count)
        .collect()
}

/// Plays one sweep, in a game that accepts every spot.
fn sweep(
    server: &Server,
    ground: &Ground,
    centre: Point,
    starts: &[Point],
    staying: &[Point],
) -> Result<Vec<Fate>> {
    let drops = (0..).zip(starts.iter().chain(staying)).map(|(id, &pos)| {
        let mut loot = Loot::new(id, pos, Kind::default());
        loot.value = -(id as i32);
        loot.flags
            .set(LootFlags::FIXTURE, id >= starts.len() as u64);
        loot
    });
    let mut world = World::new("main");
    world.sweep(server, centre, PlayerId::NOBODY)?;
    let mut fates = vec![Fate::Stayed(None); starts.len()];
    while !starts.is_empty() {
        match world.poll(server) {
            Task::FindDrops(_) => world.give_drops(server, drops.clone())?,
            Task::ReadGround(_) => world.give_ground(ground.clone())?,
            Task::Move(next) => {
                fates[next.drop as usize] = Fate::Moved(next.to);
                world.report_move(server, Outcome::Done)?;
            }
            Task::Wait => world.tick(server, 0),
            Task::Log(_) | Task::Idle => break,
            _ => {}
        }
    }
    for (id, reason) in world
        .left_by_sweep()
        .filter(|&(id, _)| id < starts.len() as u64)
    {
        fates[id as usize] = Fate::Stayed(Some(reason));
    }
    Ok(fates)
}

fn as_json(fates: &[Fate]) -> String {
    let (mut moves, mut left) = (Vec::new(), Vec::new());
    for (drop, fate) in fates.iter().enumerate() {
        match fate {
            Fate::Moved(to) | Fate::Pulled(to) => moves.push(json!({ "drop": drop, "to": to })),
            Fate::Stayed(reason) => left.push(json!({ "drop": drop, "reason": reason })),
        }
    }
    format!(r#"{{"moves":{},"left":{}}}"#, json!(moves), json!(left))
}

fn describe(report: &mut Report, fates: &[Fate], centre: Point) {
    for (drop, fate) in fates.iter().enumerate() {
        match *fate {
            Fate::Moved(to) | Fate::Pulled(to) => {
                let out = centre.distance(Point { y: centre.y, ..to });
                report.say(format!(
                    "drop {drop:<3} goes to {}, {out:.1} m out",
                    coordinates(to)
                ));
            }
            Fate::Stayed(reason) => report.say(format!(
                "drop {drop:<3} stays: {}",
                picture::reason_text(reason)
            )),
        }
    }
}

fn coordinates(Point { x, y, z }: Point) -> String {
    format!("({x:.1}, {y:.1}, {z:.1})")
}
