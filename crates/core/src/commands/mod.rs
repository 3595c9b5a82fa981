//! The chat commands: from a typed line to what the world must do.

mod choose;
mod filter;
mod gather;
mod greeting;
mod report;
mod table;
mod verb;
mod waiting;
mod zone;

pub use greeting::greeting;
use table::{COMMANDS, VERBS, verbs_of};
pub use verb::Action;
use verb::{Access, Call, Verb, first_word};
pub use waiting::Waiting;

use crate::text::message::{Message, say};
use crate::text::search::Search;
use crate::{Player, PlayerFlags, Server, limits};

/// One way to use a command, for a game to register and to complete.
#[derive(Clone, Debug)]
pub struct Usage {
    /// Without its slash.
    pub command: &'static str,
    /// Empty for the command itself.
    pub verb: &'static str,
    /// Such as `on | off`. Words in capitals stand for what the player types.
    pub arguments: &'static str,
    /// What it is for, in the server's language.
    pub about: String,
}

pub fn usages(server: &Server) -> Vec<Usage> {
    let usages = COMMANDS.iter().flat_map(|&(command, meant)| {
        let verbs = verbs_of(server).filter(move |verb| verb.command == meant);
        verbs.flat_map(move |verb| {
            verb.words.iter().map(move |word| Usage {
                command,
                verb: word,
                arguments: verb.arguments,
                about: (server.catalogue).words(&(verb.topic)(), &[&server.settings.language]),
            })
        })
    });
    usages.collect()
}

/// The command and its arguments, if the line is one of ours.
pub fn recognise(line: &str) -> Option<(&'static str, &str)> {
    let (name, arguments) = first_word(line);
    let name = name.strip_prefix('/')?;
    let &(_, command) = COMMANDS.iter().find(|(known, _)| *known == name)?;
    Some((command, arguments))
}

/// `None` if the line is not one of our commands.
pub fn decide(
    server: &Server,
    world: &str,
    caller: Player,
    line: &str,
    search: &Search,
) -> Option<Action> {
    let (command, arguments) = recognise(line)?;
    if limits::COMMAND_CHARS.check(line.chars().count()).is_err() {
        return Some(
            say("command.too-long")
                .count(limits::COMMAND_CHARS.most)
                .into(),
        );
    }
    let (word, rest) = first_word(arguments);
    let find = |word| {
        let fits = |verb: &&Verb| verb.command == command && verb.words.contains(&word);
        verbs_of(server).find(fits).or(VERBS.iter().find(fits))
    };
    let (verb, rest) = match find(&word) {
        Some(verb) => (verb, rest),
        None => (find("")?, arguments),
    };
    let choices = (server.account(caller.id)).map(|account| account.choices.clone());
    if let Some(refusal) = refusal(server, verb, caller, choices.is_some()) {
        return Some(refusal.into());
    }
    let choices = choices.unwrap_or_default();
    let mut call = Call {
        server,
        world,
        caller,
        rest,
        choices,
        usage: usage(server, verb),
        search,
    };
    let fits = rest.is_empty() || !verb.arguments.is_empty();
    let action = fits.then(|| (verb.run)(&mut call)).flatten();
    Some(action.unwrap_or_else(|| call.usage.into()))
}

fn refusal(server: &Server, verb: &Verb, caller: Player, is_player: bool) -> Option<Message> {
    let refusal = match verb.access {
        Access::Operators if !caller.is_operator() => Some(server.profile.refusal(
            say("command.operators-only").with("command", format!("/magnet {}", verb.words[0])),
            PlayerFlags::OPERATOR,
        )),
        Access::Players | Access::MagnetUsers if !is_player => Some(say("command.players-only")),
        Access::MagnetUsers => server.refusal(caller, PlayerFlags::MAY_MAGNET),
        Access::Gatherers => server.refusal(caller, PlayerFlags::MAY_GATHER),
        _ => None,
    };
    refusal.or_else(|| (verb.missing)(&server.profile))
}

/// A word that is no verb gets the list of verbs.
fn usage(server: &Server, verb: &Verb) -> Message {
    let others = verbs_of(server).filter(|other| other.command == verb.command);
    let words = Vec::from_iter(
        others
            .map(|other| other.words[0])
            .filter(|word| !word.is_empty()),
    );
    let syntax = match verb.words[0] {
        "" if !words.is_empty() => format!("[{}]", words.join(" | ")),
        _ => verb.syntax(),
    };
    say("usage").with("commands", format!("/{} {syntax}", verb.command))
}
