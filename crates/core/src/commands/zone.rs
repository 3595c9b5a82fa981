//! `/magnet zone`.

use super::verb::{Action, Call, first_word};
use crate::context::journal::place;
use crate::server::Store;
use crate::settings::{Zone, number_from_text};
use crate::stored::zones::NamedZone;
use crate::text::message::{Message, say};
use crate::{Area, limits};

const WIDEST: f64 = 10_000.0;

pub fn zone(call: &mut Call) -> Option<Action> {
    match first_word(call.rest) {
        (verb, "") if verb.is_empty() => call.show(list(call)),
        (verb, "") if verb == "list" => Some(Action::Reply(list(call))),
        // The file is not written until it is mended.
        _ if !call.server.guards.is_read(Store::Zones) => {
            Some(Action::Reply(call.server.guards.causes().collect()))
        }
        (verb, name) if verb == "remove" && !name.is_empty() => Some(remove(call, name)),
        (verb, rest) if verb == "add" => {
            let (name, radius) = rest.rsplit_once(char::is_whitespace)?;
            Some(add(call, name.trim(), number_from_text(radius).ok()?))
        }
        _ => None,
    }
}

fn add(call: &Call, name: &str, radius: f64) -> Action {
    let zones = &call.server.saved_zones().zones;
    if call.server.account(call.caller.id).is_none() || !call.caller.has_body() {
        return say("zone.living-only").into();
    } else if zones.iter().any(|zone| zone.is_called(name)) {
        return say("zone.exists").with("name", name).into();
    } else if limits::ZONES.check(zones.len() + 1).is_err()
        || limits::ZONE_NAME_CHARS.check(name.chars().count()).is_err()
        || !(0.0..=WIDEST).contains(&radius)
    {
        let line = say("zone.limits")
            .count(limits::ZONES.most)
            .with("most", WIDEST);
        return (line.with("characters", limits::ZONE_NAME_CHARS.most as f64)).into();
    }
    let Area { low, high } = Area::around(call.caller.pos, radius, radius);
    let zone = NamedZone {
        name: name.to_owned(),
        world: Some(call.world.to_owned()),
        from: low,
        to: high,
        unknown: Default::default(),
    };
    let line = say("zone.added").with("name", name).with("radius", radius);
    Action::ChangeZone(name.to_owned(), Some(zone), line)
}

fn remove(call: &Call, name: &str) -> Action {
    match (call.server.saved_zones().zones.iter()).find(|zone| zone.is_called(name)) {
        Some(NamedZone { name, .. }) => {
            let line = say("zone.removed").with("name", name.as_str());
            Action::ChangeZone(name.clone(), None, line)
        }
        None => say("zone.unknown").with("name", name).into(),
    }
}

fn list(call: &Call) -> Vec<Message> {
    let server = call.server;
    let entry = |name: &str, zone: &Zone, is_seen: bool| {
        let line = match &zone.world {
            Some(world) if is_seen => say("zone.entry").with("world", world.as_str()),
            Some(world) => say("zone.unseen").with("world", world.as_str()),
            None => say("zone.everywhere"),
        };
        (line.with("name", name))
            .with("from", place(zone.from))
            .with("to", place(zone.to))
    };
    let mut lines = Vec::from_iter(server.saved_zones().zones.iter().map(|made| {
        let mut zone = made.zone();
        if server.profile.has_one_world {
            zone.world = Some(call.world.to_owned());
        }
        entry(&made.name, &zone, server.has_seen_world_of(&zone))
    }));
    lines.extend(lines.is_empty().then(|| say("zone.none")));
    let others = &server.settings.no_magnet_zones;
    lines.extend((!others.is_empty()).then(|| say("zone.in-settings").count(others.len())));
    let unseen = (1..)
        .zip(others)
        .filter(|(_, zone)| !server.has_seen_world_of(zone));
    lines.extend(unseen.map(|(number, zone): (u32, _)| entry(&format!("#{number}"), zone, false)));
    lines.extend(server.guards.causes());
    lines
}
