//! What a rule has to say, before it is put into any language.

/// A line of the catalogue, and the values for its placeholders.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub key: &'static str,
    pub values: Vec<(&'static str, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Shown as it is, in every language.
    Text(String),
    Number(f64),
    Message(Message),
    List(Vec<Value>),
}

/// The message with this key in `languages/en.txt`.
pub fn say(key: &'static str) -> Message {
    let values = Vec::new();
    Message { key, values }
}

/// Up to `most` of the values, and how many more there are.
pub fn first_of(most: usize, values: impl IntoIterator<Item = impl Into<Value>>) -> Value {
    let mut values = values.into_iter();
    let list = Value::List(values.by_ref().take(most).map(Into::into).collect());
    match values.count() {
        0 => list,
        more => say("list.cut").with("list", list).count(more).into(),
    }
}

impl Message {
    pub fn with(mut self, placeholder: &'static str, value: impl Into<Value>) -> Self {
        self.values.push((placeholder, value.into()));
        self
    }

    /// Fills `{count}`, which also picks the plural form.
    pub fn count(self, count: usize) -> Self {
        self.with("count", count as f64)
    }

    /// Adds another sentence to the same line.
    pub fn then(self, next: impl Into<Option<Message>>) -> Self {
        match next.into() {
            Some(next) => say("sentences").with("first", self).with("rest", next),
            None => self,
        }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<Message> for Value {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

/// Keeps users' text from starting a new line, a colour code or a change of writing direction.
pub fn one_line(text: &str) -> String {
    const LONGEST: usize = 2000;
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let chars = text.chars().take(LONGEST);
    chars
        .map(|c| if is_unsafe(c) { '\u{fffd}' } else { c })
        .collect()
}
