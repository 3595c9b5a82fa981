//! Every command and verb. Dispatch, usage, help and each game's registration all come from here.

use super::verb::Access::{Anyone, Gatherers, MagnetUsers, Operators, Players};
use super::verb::{Access, Action, Verb};
use super::{choose, filter, gather, report, zone};
use crate::text::message::{Message, Value, say};
use crate::{Player, PlayerId, Profile, Server};

/// What can be typed after the slash, and the command that it means.
pub const COMMANDS: [(&str, &str); 3] = [
    ("magnet", "magnet"),
    ("gmagnet", "magnet"),
    ("gather", "gather"),
];

const SWITCH: Verb = Verb {
    command: "magnet",
    words: &[""],
    arguments: "",
    topic: || say("help.switch"),
    access: MagnetUsers,
    missing: |_| None,
    run: |call| choose::switch(call, None),
};
const MANNER: Verb = Verb {
    topic: || say("help.manner"),
    ..SWITCH
};
const FILTER: Verb = Verb {
    topic: || say("help.filter"),
    arguments: "KINDS",
    ..SWITCH
};
const LOOK: Verb = Verb {
    topic: || say("help.look"),
    access: Players,
    ..SWITCH
};
const OPERATE: Verb = Verb {
    topic: || say("help.operators"),
    access: Operators,
    ..SWITCH
};

#[rustfmt::skip]
pub const VERBS: &[Verb] = &[
    Verb { arguments: "[N]", run: choose::toggle_or_radius, ..SWITCH },
    Verb { words: &["on"], run: |call| choose::switch(call, Some(true)), ..SWITCH },
    Verb { words: &["off"], run: |call| choose::switch(call, Some(false)), ..SWITCH },
    Verb { words: &["toggle"], ..SWITCH },
    Verb { words: &["chord"], arguments: "on | off", run: choose::chord, missing: without_screen, ..SWITCH },
    Verb { words: &["radius", "range"], arguments: "N | default", run: choose::radius, ..MANNER },
    Verb { words: &["mode"], arguments: "held | all", run: choose::mode, ..MANNER },
    Verb { words: &["sneak"], arguments: "on | off", run: choose::sneak, missing: without_sneaking, ..MANNER },
    Verb { words: &["ignore"], run: filter::ignore, ..FILTER },
    Verb { words: &["unignore"], run: filter::unignore, ..FILTER },
    Verb { words: &["only"], run: filter::only, ..FILTER },
    Verb { words: &["unwant"], run: filter::unwant, ..FILTER },
    Verb { words: &["menu"], run: |_| Some(Action::ShowScreen), access: MagnetUsers, missing: without_screen, ..LOOK },
    Verb { words: &["status"], run: report::status, ..LOOK },
    Verb { words: &["why"], run: report::why, ..LOOK },
    Verb { words: &["icon"], arguments: "on | off", run: choose::icon, missing: without_screen, ..LOOK },
    Verb { words: &["help", "?"], run: |call| Some(Action::Reply(help(call.server, call.caller))), access: Anyone, ..LOOK },
    Verb { command: "gather", arguments: "[N]", run: gather::gather, access: Gatherers, topic: || say("help.gather"), ..SWITCH },
    Verb { words: &["reload"], run: |_| Some(Action::Reload), ..OPERATE },
    Verb { words: &["zone"], arguments: "add NAME N | remove NAME | list", run: zone::zone, ..OPERATE },
    Verb { words: &["selftest"], run: report::self_test, missing: |game| without_self_test(game, false), ..OPERATE },
    Verb { words: &["selftest"], arguments: "[verify]", run: report::self_test, missing: |game| without_self_test(game, true), ..OPERATE },
];

fn without_sneaking(profile: &Profile) -> Option<Message> {
    let game = profile.dialect.game.as_str();
    (!profile.has_sneaking).then(|| say("command.no-sneaking").with("game", game))
}

fn without_screen(profile: &Profile) -> Option<Message> {
    let game = profile.dialect.game.as_str();
    (!profile.has_screen).then(|| say("command.no-screen").with("game", game))
}

/// `verifies` says which of its two forms is meant.
fn without_self_test(profile: &Profile, verifies: bool) -> Option<Message> {
    let game = profile.dialect.game.as_str();
    (profile.self_test.is_none() || profile.self_test_verifies != verifies)
        .then(|| say("command.no-self-test").with("game", game))
}

pub fn verbs_of(server: &Server) -> impl Iterator<Item = &'static Verb> + Clone {
    (VERBS.iter()).filter(|verb| (verb.missing)(&server.profile).is_none())
}

/// One line for each topic. Only operators are shown their own.
fn help(server: &Server, caller: Player) -> Vec<Message> {
    let is_shown = |verb: &&Verb| {
        verb.access != Access::Operators || caller.is_operator() || caller.id == PlayerId::NOBODY
    };
    let verbs = Vec::from_iter(verbs_of(server).filter(is_shown));
    let line = |verbs: &[&Verb]| {
        let uses = Vec::from_iter(
            verbs
                .iter()
                .map(|verb| format!("/{} {}", verb.command, verb.syntax())),
        );
        (say("help").with("commands", Value::Text(uses.join(", "))))
            .with("about", (verbs[0].topic)())
    };
    (verbs.chunk_by(|a, b| (a.topic)() == (b.topic)()).map(line)).collect()
}
