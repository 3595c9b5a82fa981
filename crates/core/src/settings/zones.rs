use std::collections::BTreeMap;

use serde::Serialize;

use super::typed::{difference, fold, quote};
use crate::{Area, Point, limits};

/// A box in which drops are left alone. Its corners come in any order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Zone {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub world: Option<String>,
    pub from: Point,
    pub to: Point,
}

impl Zone {
    /// In a game of blocks, whose grid starts at `block_corner`, it covers its two corner blocks whole.
    pub fn area(&self, block_corner: Option<f64>) -> Area {
        let area = Area::between(self.from, self.to);
        let Some(corner) = block_corner else {
            return area;
        };
        let face = |point: Point, side: f64| {
            let axes = <[f64; 3]>::from(point);
            Point::from(axes.map(|axis| (axis - corner).floor() + corner + side))
        };
        Area {
            low: face(area.low, 0.0),
            high: face(area.high, 1.0),
        }
    }

    pub(crate) fn holds_in(&self, world: &str) -> bool {
        self.world
            .as_ref()
            .is_none_or(|own| own.trim().to_lowercase() == world.trim().to_lowercase())
    }
}

type Fields = BTreeMap<String, serde_json::Value>;

/// Returns the warnings, or the first fault. The sound zones are in `zones` either way.
pub fn read(text: &str, zones: &mut Vec<Zone>) -> Result<Vec<String>, String> {
    let too_many = |error| format!("has {error}");
    (limits::ZONE_BRACKETS.check_brackets(text)).map_err(too_many)?;
    let list: Option<Vec<Fields>> = crate::json::read(text)
        .map_err(|error| format!("must be a JSON list of zones (in the list, {error})"))?;
    let list = list.unwrap_or_default();
    limits::ZONES.check(list.len()).map_err(too_many)?;
    let mut warnings = Vec::new();
    let read = Vec::from_iter(
        (1..)
            .zip(list)
            .map(|(number, fields)| read_one(number, fields, &mut warnings)),
    );
    *zones = read.iter().flatten().cloned().collect();
    read.into_iter()
        .find_map(Result::err)
        .map_or(Ok(warnings), Err)
}

fn read_one(number: usize, fields: Fields, warnings: &mut Vec<String>) -> Result<Zone, String> {
    const KEYS: [&str; 3] = ["world", "from", "to"];
    let mut values = [const { serde_json::Value::Null }; 3];
    for (key, value) in fields {
        match KEYS.iter().position(|known| *known == fold(&key)) {
            Some(index) => values[index] = value,
            None => {
                let nearest = KEYS.iter().min_by_key(|known| difference(known, &key));
                let (key, nearest) = (quote(&key), nearest.unwrap_or(&KEYS[0]));
                warnings.push(format!(
                    "has the unknown key {key} in zone {number}. Did you mean {nearest}?"
                ));
            }
        }
    }
    let [world, from, to] = values;
    let corner = |name: &str, value| {
        serde_json::from_value(value)
            .map_err(|_| format!("needs \"{name}\": [x, y, z] in zone {number}"))
    };
    let world = serde_json::from_value(world)
        .map_err(|_| format!("needs a name as the world of zone {number}"))?;
    Ok(Zone {
        world,
        from: corner("from", from)?,
        to: corner("to", to)?,
    })
}
