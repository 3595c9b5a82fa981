//! What a player is told on joining.

use crate::magnet::{self, Pause};
use crate::text::message::{Message, say};
use crate::{Player, Server};

pub fn greeting(server: &Server, player: Player) -> Vec<Message> {
    let causes = Vec::from_iter(server.guards.causes());
    let choices = server.account(player.id).map(|account| &account.choices);
    let is_on = choices.is_some_and(|choices| choices.is_on(&server.settings));
    match player.is_operator() {
        _ if causes.is_empty() => Vec::from_iter(how_to_begin(server, player)),
        true => causes,
        false => Vec::from_iter(is_on.then(|| say("guards.closed"))),
    }
}

/// For a player who has never switched their magnet, and whose magnet would work if it were on.
fn how_to_begin(server: &Server, player: Player) -> Option<Message> {
    let mut choices = server.account(player.id)?.choices.clone();
    let is_new = choices.magnet.replace(true).is_none();
    let pause = magnet::pause(server, &choices, player);
    let would_work = matches!(pause, None | Some(Pause::Sneaking));
    let line = match server.settings.starts_on {
        true => say("greeting.on"),
        false => say("greeting.off"),
    };
    let more = match server.profile.has_screen {
        true => "/magnet menu",
        false => "/magnet help",
    };
    (server.settings.greet && is_new && would_work).then(|| line.with("command", more))
}
