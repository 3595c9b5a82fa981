//! `players.json`. An entry stays as it was written until its player changes something, so one that is mistyped, or that a
//! newer release stored, is kept and costs nobody else.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::json::each_member;
use crate::stored::choices::Choices;
use crate::{Error, limits};

const FORMAT_VERSION: u32 = 1;
/// Where an entry that is no object goes, once its player makes a choice.
const UNREADABLE: &str = "unreadable";
/// An entry with more goes there too.
const MOST_FIELDS: usize = 256;

/// Every player's choices, by the game's stable player id: the contents of `players.json`.
#[derive(Clone, Debug, Default)]
pub struct SavedPlayers {
    file: Arc<File>,
    /// What has been chosen since.
    changes: PlayerChanges,
}

/// By the game's stable player id.
pub type PlayerChanges = BTreeMap<String, PlayerChange>;

/// One player's present choices.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerChange(pub(crate) Choices);

impl PlayerChange {
    /// Those of a player who has only switched their magnet on.
    pub fn magnet_on() -> Self {
        Self(Choices {
            magnet: Some(true),
            ..Choices::default()
        })
    }
}

/// Most players are offline, so an entry is read only when it is needed.
#[derive(Debug, Default)]
struct File {
    text: String,
    version: u32,
    players: Range<usize>,
    /// The hash of each id, with where its entry starts and ends, in the file's order.
    index: Vec<[u32; 3]>,
    has_unknown_keys: bool,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    known: &'a Choices,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

fn hash(id: &str) -> u32 {
    FxBuildHasher.hash_one(id) as u32
}

fn is_known_key(key: &str) -> bool {
    ["version", "players"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(key))
}

impl File {
    fn read(text: &str) -> Result<Self, Error> {
        let (mut version, mut players, mut has_unknown_keys) = (None, None, false);
        each_member(text, 0..text.len(), |member| {
            match &*format!("{:.8}", member.key).to_lowercase() {
                "version" => version = Some(member.value),
                "players" => players = Some(member.value),
                _ => has_unknown_keys = true,
            }
        })?;
        let version = version.and_then(|place| crate::json::read(&text[place]).ok());
        let (version, mut index) = (version.unwrap_or(FORMAT_VERSION), Vec::new());
        let indexed = players
            .ok_or(Error::Invalid(
                "expected an object with a version and players".into(),
            ))
            .and_then(|players| {
                // A list that grows takes up to three times the room.
                let mut count = 0;
                each_member(text, players.clone(), |_| count += 1)?;
                index.reserve_exact(count);
                each_member(text, players.clone(), |member| {
                    index.push([
                        hash(&member.key),
                        member.whole.start as u32,
                        member.whole.end as u32,
                    ]);
                })?;
                Ok(players)
            });
        let players = indexed.map_err(|error| match version > FORMAT_VERSION {
            true => Error::Invalid(format!("format version {version} needs a newer Lootstone")),
            false => error,
        })?;
        Ok(Self {
            text: text.to_owned(),
            version,
            players,
            index,
            has_unknown_keys,
        })
    }

    /// The value of the entry at this place of the index, if it is this player's.
    fn value_of(&self, id: &str, [_, start, end]: [u32; 3]) -> Option<String> {
        let object = ["{", &self.text[start as usize..end as usize], "}"].concat();
        let mut value = None;
        each_member(&object, 0..object.len(), |member| {
            value = (member.key == id).then(|| object[member.value].to_owned());
        })
        .ok()?;
        value
    }

    /// Of two entries for one player, the later holds.
    fn choices(&self, id: &str) -> Option<Choices> {
        let wanted = hash(id);
        let mut alike = self.index.iter().rev().filter(|entry| entry[0] == wanted);
        alike.find_map(|&entry| Some(read_choices(&self.value_of(id, entry)?)))
    }

    /// The file that holds these changes too. It is made without reading the other entries, so that a save is quick.
    fn with(&self, changes: &PlayerChanges) -> Self {
        let version = self.version.max(FORMAT_VERSION);
        let mut text = format!("{{\n  \"version\": {version},\n  \"players\": {{");
        let (first, mut index) = (
            text.len() - 1,
            Vec::with_capacity(self.index.len() + changes.len()),
        );
        text.reserve(self.text.len());
        let mut add = |hash: u32, entry: &str| {
            text += if index.is_empty() {
                "\n    "
            } else {
                ",\n    "
            };
            index.push([hash, text.len() as u32, (text.len() + entry.len()) as u32]);
            text += entry;
        };
        let changed = BTreeSet::from_iter(changes.keys().map(|id| (hash(id), id.as_str())));
        for &entry in &self.index {
            let mut alike =
                (changed.range((entry[0], "")..)).take_while(|other| other.0 == entry[0]);
            if !alike.any(|&(_, id)| self.value_of(id, entry).is_some()) {
                add(entry[0], &self.text[entry[1] as usize..entry[2] as usize]);
            }
        }
        // A player who has changed nothing takes no space.
        for (id, PlayerChange(known)) in
            (changes.iter()).filter(|(_, change)| change.0 != Choices::default())
        {
            // A choice made now replaces one that could not be read.
            let (chosen, mut unknown) = (json!(known), known.unknown.clone());
            unknown.retain(|key, _| chosen.get(key).or(chosen.get(key.to_lowercase())).is_none());
            add(
                hash(id),
                &format!("{}: {}", json!(id), json!(Entry { known, unknown })),
            );
        }
        text += "\n  }";
        let players = first..text.len();
        self.each_unknown(|_, member| text.extend([",\n  ", member]));
        Self {
            text: text + "\n}\n",
            version,
            players,
            index,
            ..*self
        }
    }

    /// Hands `take` each member of the root that is not ours: its key, and all of it as it was written.
    fn each_unknown(&self, mut take: impl FnMut(&str, &str)) {
        if self.has_unknown_keys {
            self.each(0..self.text.len(), |key, _, member| {
                if !is_known_key(key) {
                    take(key, member);
                }
            });
        }
    }

    /// Hands `take` each member of the root or of `players`: its key, its value, and both as they were written.
    fn each<'a>(&'a self, place: Range<usize>, mut take: impl FnMut(&str, &'a str, &'a str)) {
        let text = &self.text;
        if !text.is_empty() {
            each_member(text, place, |member| {
                take(&member.key, &text[member.value], &text[member.whole])
            })
            .expect("it was read before");
        }
    }
}

impl SavedPlayers {
    /// Reads what [`to_json`](Self::to_json) wrote, in any release.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        limits::PLAYERS_BYTES.check(bytes.len())?;
        let file = Arc::new(File::read(crate::json::text(bytes)?)?);
        Ok(Self {
            file,
            changes: BTreeMap::new(),
        })
    }

    /// The text to store.
    pub fn to_json(&self) -> String {
        self.file.with(&self.changes).text
    }

    /// Hands `store` that text, and returns what reading it would give.
    #[doc(hidden)]
    pub fn stored_by<E>(&self, store: impl FnOnce(&str) -> Result<(), E>) -> Result<Self, E> {
        let (file, changes) = (Arc::new(self.file.with(&self.changes)), BTreeMap::new());
        store(&file.text).map(|()| Self { file, changes })
    }

    /// Whether these are the very bytes that it was read from, or stored as.
    #[doc(hidden)]
    pub fn was_read_from(&self, bytes: &[u8]) -> bool {
        !bytes.is_empty() && self.file.text.as_bytes() == bytes
    }

    pub(crate) fn choices(&self, id: &str) -> Choices {
        let changed = self.changes.get(id).map(|change| change.0.clone());
        changed
            .or_else(|| self.file.choices(id))
            .unwrap_or_default()
    }

    /// These choices, with those changes.
    pub fn with(&self, changes: PlayerChanges) -> Self {
        let mut saved = self.clone();
        saved.changes.extend(changes);
        saved
    }

    /// Names the first thing that is kept without being understood.
    pub fn flaw(&self) -> Option<String> {
        let (file, mut flaw, mut last) = (&self.file, None, "");
        file.each(file.players.clone(), |id, entry, _| {
            // Most entries are like the one before.
            if flaw.is_none() && entry != last {
                flaw = match read_choices(entry)
                    .unknown
                    .keys()
                    .next()
                    .map(String::as_str)
                {
                    Some(UNREADABLE) => Some(format!("an entry for {id:.256}")),
                    key => key.map(|key| format!("a \"{key:.256}\"")),
                };
                last = entry;
            }
        });
        file.each_unknown(|key, _| _ = flaw.get_or_insert_with(|| format!("a \"{key:.256}\"")));
        flaw
    }
}

impl PartialEq for SavedPlayers {
    fn eq(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }
}

/// What can't be used goes into `unknown`.
fn read_choices(entry: &str) -> Choices {
    let read = |fields: &str| {
        limits::PLAYER_BYTES.check(fields.len()).ok()?;
        let choices: Choices = crate::json::read(fields).ok()?;
        choices.check_limits().ok().map(|()| choices)
    };
    // Parsing a long entry could take many times its size, so what it holds is kept as text.
    let keep = |value: &str| match limits::PLAYER_BYTES.check(entry.len()) {
        Ok(()) => crate::json::read(value),
        Err(_) => crate::json::read(value).map(Value::String),
    };
    let field_by_field = || {
        let (mut known, mut unknown, mut fields) = (Vec::new(), Map::new(), 0);
        each_member(entry, 0..entry.len(), |member| {
            let (field, value) = (&entry[member.whole], &entry[member.value]);
            fields += 1;
            if fields > MOST_FIELDS {
                return;
            }
            match read(&["{", field, "}"].concat()) {
                Some(_) => known.push(field),
                None => {
                    let value = keep(value).unwrap_or_else(|_| value.into());
                    unknown.insert(member.key.into(), value);
                }
            }
        })
        .ok()
        .filter(|()| fields <= MOST_FIELDS)?;
        read(&format!("{{{}}}", known.join(","))).map(|choices| Choices { unknown, ..choices })
    };
    read(entry)
        .or_else(field_by_field)
        .unwrap_or_else(|| Choices {
            unknown: Map::from_iter([(UNREADABLE.into(), json!(entry))]),
            ..Choices::default()
        })
}
