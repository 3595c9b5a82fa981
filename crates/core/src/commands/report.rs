//! The verbs that tell a player how things stand.

use super::choose::switch_line;
use super::filter;
use super::verb::{Action, Call};
use crate::game::profile::Core;
use crate::magnet;
use crate::stored::choices::{Mode, widest_radius};
use crate::text::message::say;

pub fn status(call: &mut Call) -> Option<Action> {
    let (server, choices) = (call.server, &call.choices);
    let is_on = choices.is_on(&server.settings);
    let mode = match choices.mode {
        Mode::Held => "held",
        Mode::All if choices.only.is_empty() => "all",
        Mode::All => "only",
    };
    let sneak = server.profile.has_sneaking.then(|| match choices.sneak {
        true => say("status.sneak-pause"),
        false => say("status.no-sneak-pause"),
    });
    let summary = (say("status").with("switch", switch_line(is_on)))
        .with("radius", choices.reach(&server.settings, call.caller))
        .with("most", widest_radius(&server.settings, call.caller))
        .with("mode", mode);
    let mut lines = vec![summary.then(sneak)];
    lines.extend(filter::only_lines(call));
    lines.extend(filter::ignore_lines(call));
    let pause = magnet::pause(server, choices, call.caller)
        .filter(|pause| is_on || matches!(pause, magnet::Pause::Closed));
    lines.extend(pause.map(|pause| pause.message(server)));
    if call.caller.is_operator() {
        lines.extend(server.settings.op_only.then(|| say("pause.operators-only")));
        lines.extend(server.profile.core.map(|core| match core {
            Core::Native => say("status.native-core"),
            Core::Lua => say("status.lua-core"),
        }));
        lines.extend(server.guards.causes());
        lines.extend((server.outages.0.keys()).map(|&feature| server.outages.line(feature)));
        let troubles = server.troubles.iter();
        lines.extend(troubles.map(|text| say("guards.cause").with("cause", text.as_str())));
    }
    Some(Action::Reply(lines))
}

pub fn why(call: &mut Call) -> Option<Action> {
    let pause = magnet::pause(call.server, &call.choices, call.caller);
    Some(pause.map_or(Action::Why, |pause| pause.message(call.server).into()))
}

/// The test itself is the mod's, since it is about the game.
pub fn self_test(call: &mut Call) -> Option<Action> {
    let (profile, word) = (&call.server.profile, call.rest.to_lowercase());
    let line = match profile.self_test_verifies {
        true => say("self-test.long"),
        false => say("self-test"),
    };
    let line = line.with("file", profile.self_test.as_deref()?);
    matches!(word.as_str(), "" | "verify").then_some(Action::SelfTest(line, word))
}
