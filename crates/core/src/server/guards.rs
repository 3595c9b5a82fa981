//! What guards something fails closed: while a guard can't be read, both features are for operators alone.

use std::collections::BTreeMap;

use crate::text::message::{Message, one_line, say};

/// Where guards are stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Store {
    /// The settings, in whatever form.
    Settings,
    /// `zones.json`
    Zones,
}

#[derive(Clone, Default)]
pub struct Guards {
    /// Each store that has not been read whole since the start, with the cause. There is none before the first try.
    unread: BTreeMap<Store, Option<String>>,
}

impl Store {
    fn name(self) -> &'static str {
        match self {
            Self::Settings => "the settings",
            Self::Zones => "the zones",
        }
    }
}

impl Guards {
    pub fn are_closed(&self) -> bool {
        !self.unread.is_empty()
    }

    pub fn is_read(&self, store: Store) -> bool {
        !self.unread.contains_key(&store)
    }

    pub fn expect(&mut self, store: Store) {
        self.unread.insert(store, None);
    }

    /// Notes how reading a store went. `Err` if the running contents are to stay. Either may hold a warning.
    pub fn judge(&mut self, store: Store, fault: Option<&str>) -> Result<Option<String>, String> {
        let Some(cause) = fault.map(|cause| one_line(cause.trim_end_matches('.'))) else {
            self.unread.remove(&store);
            return Ok(None);
        };
        let stop = if cause.ends_with('?') { "" } else { "." };
        let problem = format!("Can't read {}: {cause}{stop}", store.name());
        if self.is_read(store) {
            return Err(format!("{problem} The running ones stay."));
        }
        self.unread.insert(store, Some(problem.clone()));
        Ok(Some(format!(
            "{problem} {}",
            crate::text::catalogue::english(&say("guards.mend"))
        )))
    }

    /// What an operator reads.
    pub fn causes(&self) -> impl Iterator<Item = Message> {
        let problems = self.unread.values().flatten();
        problems.map(|problem| {
            say("guards.cause")
                .with("cause", problem.as_str())
                .then(say("guards.mend"))
        })
    }
}
