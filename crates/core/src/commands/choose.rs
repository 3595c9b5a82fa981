//! The verbs that set how a player's magnet works.

use super::filter::mode_lines;
use super::verb::{Action, Call};
use crate::settings::{RADIUS, number_from_text, switch_from_text};
use crate::stored::choices::{Mode, widest_radius};
use crate::text::message::{Message, say};

pub fn switch_line(is_on: bool) -> Message {
    if is_on {
        say("magnet.on")
    } else {
        say("magnet.off")
    }
}

pub fn switch(call: &mut Call, wanted: Option<bool>) -> Option<Action> {
    let is_on = wanted.unwrap_or(!call.choices.is_on(&call.server.settings));
    call.choices.magnet = Some(is_on);
    call.keep(vec![switch_line(is_on)])
}

pub fn toggle_or_radius(call: &mut Call) -> Option<Action> {
    match call.rest {
        "" => switch(call, None),
        rest => number_from_text(rest).ok().and_then(|_| radius(call)),
    }
}

pub fn radius(call: &mut Call) -> Option<Action> {
    let (settings, caller) = (&call.server.settings, call.caller);
    let most = widest_radius(settings, caller);
    let mut advice = None;
    let line = match call.rest.to_lowercase().as_str() {
        "" => {
            return call.show(vec![
                say("radius.own").with("radius", call.choices.reach(settings, caller)),
            ]);
        }
        "default" => {
            call.choices.radius = None;
            say("radius.servers")
        }
        number => {
            let wanted = number_from_text(number).ok()?;
            // Whoever is held back by the setting goes by it, and so gains when it is raised.
            let is_held_back = wanted > most && most < RADIUS.1;
            call.choices.radius = (!is_held_back).then(|| wanted.clamp(RADIUS.0, most));
            if is_held_back && caller.is_operator() {
                let setting = call.server.profile.dialect.name_of("radius");
                let line = say("radius.setting").with("setting", setting);
                advice = Some(line.then(call.server.profile.restart_advice()));
            }
            match call.choices.radius == Some(wanted) {
                true => say("radius.own"),
                false => say("radius.limited")
                    .with("least", RADIUS.0)
                    .with("most", most),
            }
        }
    };
    let line = line.with("radius", call.choices.reach(settings, caller));
    call.keep(vec![line.then(advice)])
}

pub fn mode(call: &mut Call) -> Option<Action> {
    call.choices.mode = match call.rest.to_lowercase().as_str() {
        "" => return call.show(mode_lines(call)),
        "held" => Mode::Held,
        "all" => Mode::All,
        _ => return None,
    };
    call.choices.only.clear();
    call.keep(mode_lines(call))
}

pub fn sneak(call: &mut Call) -> Option<Action> {
    let line = |is_on| {
        vec![if is_on {
            say("sneak.on")
        } else {
            say("sneak.off")
        }]
    };
    if call.rest.is_empty() {
        return call.show(line(call.choices.sneak));
    }
    call.choices.sneak = switch_from_text(call.rest).ok()?;
    call.keep(line(call.choices.sneak))
}

pub fn icon(call: &mut Call) -> Option<Action> {
    let line = |is_hidden| {
        vec![if is_hidden {
            say("icon.off")
        } else {
            say("icon.on")
        }]
    };
    if call.rest.is_empty() {
        return call.show(line(call.choices.hide_icon));
    }
    call.choices.hide_icon = !switch_from_text(call.rest).ok()?;
    call.keep(line(call.choices.hide_icon))
}

pub fn chord(call: &mut Call) -> Option<Action> {
    let line = |is_on| {
        vec![if is_on {
            say("chord.on")
        } else {
            say("chord.off")
        }]
    };
    if call.rest.is_empty() {
        return call.show(line(call.choices.has_chord(&call.server.settings)));
    }
    let is_on = switch_from_text(call.rest).ok()?;
    call.choices.chord = Some(is_on);
    call.keep(line(is_on))
}
