//! What an entry of the table of commands is, what it is handed, and what it gives back.

use crate::stored::choices::Choices;
use crate::stored::zones::NamedZone;
use crate::text::message::Message;
use crate::text::search::Search;
use crate::{Player, Profile, Server};

pub struct Verb {
    pub command: &'static str,
    /// The word that help shows, then any others for the same. An empty one takes the lines that have no verb.
    pub words: &'static [&'static str],
    pub arguments: &'static str,
    /// Neighbours with the same topic share a line of the help.
    pub topic: fn() -> Message,
    pub access: Access,
    /// What to say in a game that does not have this verb.
    pub missing: fn(&Profile) -> Option<Message>,
    /// `None` if the arguments make no sense.
    pub run: fn(&mut Call) -> Option<Action>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Anyone,
    /// Anyone but the console.
    Players,
    MagnetUsers,
    Gatherers,
    Operators,
}

pub struct Call<'a> {
    pub server: &'a Server,
    pub world: &'a str,
    pub caller: Player,
    /// What follows the verb.
    pub rest: &'a str,
    /// A copy of the caller's, to change and hand back.
    pub choices: Choices,
    pub usage: Message,
    pub search: &'a Search<'a>,
}

pub enum Action {
    Reply(Vec<Message>),
    Choose(Choices, Vec<Message>),
    /// A zone's name, and what it is now.
    ChangeZone(String, Option<NamedZone>, Message),
    Why,
    ShowScreen,
    Reload,
    /// With the line that says what will happen, and the word after the verb.
    SelfTest(Message, String),
    /// With the reach that the caller asked for.
    Gather(Option<f64>),
}

impl From<Message> for Action {
    fn from(message: Message) -> Self {
        Self::Reply(vec![message])
    }
}

impl Verb {
    pub fn syntax(&self) -> String {
        format!("{} {}", self.words[0], self.arguments)
            .trim()
            .to_owned()
    }
}

impl Call<'_> {
    /// Keeps the changed choices. If they leave the magnet unable to work, the reply says so.
    pub fn keep(&self, mut replies: Vec<Message>) -> Option<Action> {
        let (server, choices) = (self.server, &self.choices);
        let outage = server.outages.stopping_magnet(&server.settings, choices);
        if let Some(feature) = outage.filter(|_| choices.is_on(&server.settings)) {
            let pause = crate::magnet::Pause::Outage(feature).message(server);
            let last = replies.pop()?;
            replies.push(last.then(pause));
        }
        Some(Action::Choose(choices.clone(), replies))
    }

    /// For a verb whose argument is missing.
    pub fn show(&self, mut present: Vec<Message>) -> Option<Action> {
        present.push(self.usage.clone());
        Some(Action::Reply(present))
    }
}

pub fn first_word(text: &str) -> (String, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_lowercase(), rest.trim())
}
