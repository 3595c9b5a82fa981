//! The verbs that set which kinds a magnet pulls.

use rustc_hash::FxHashSet;

use super::verb::{Action, Call};
use crate::base::limits;
use crate::stored::choices::Mode;
use crate::text::catalogue::plain_code;
use crate::text::items::{APOSTROPHES, GROUP, QUOTES};
use crate::text::message::{Message, Value, first_of, say};
use crate::text::pattern::Pattern;

const ENTRIES_PER_LINE: usize = 8;
const MEMBERS_SHOWN: usize = 3;
/// Among this many members, those of one name count once.
const MEMBERS_NAMED: usize = 64;
/// A wildcard searches every item, and a command must not hold a tick up.
const MOST_WORDS: usize = 12;

fn is_same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// The entries that one word stands for, or else the word.
fn entries_of<'a>(call: &Call, word: &'a str) -> Result<Vec<String>, &'a str> {
    let entries = match hand(call, word) {
        Some("") => Vec::new(),
        Some(held) => vec![held.to_owned()],
        None if call.server.items.all().is_empty() => vec![word.to_owned()],
        None => call.search.entries(word),
    };
    Some(entries)
        .filter(|entries| !entries.is_empty())
        .ok_or(word)
}

/// The kind in the caller's hand, if that is what the word means.
fn hand<'a>(call: &Call<'a>, word: &str) -> Option<&'a str> {
    let account = call.server.account(call.caller.id)?;
    account.hand.as_deref().filter(|_| is_same(word, "hand"))
}

/// Finding the nearest name is slow, so only the first refusal of a command gets one.
fn refusal(call: &Call, word: &str, is_first: bool) -> Message {
    if hand(call, word).is_some() {
        return say("filter.empty-hand");
    }
    let hint = is_first.then(|| say("filter.nearest").with("nearest", call.search.nearest(word)));
    say("filter.unknown").with("word", word).then(hint)
}

/// The answer to a list that is empty or too long.
fn instead(call: &Call, show: impl Fn(&Call) -> Option<Action>) -> Option<Action> {
    match words(call).len() {
        0 => show(call),
        1..=MOST_WORDS => None,
        _ => Some(say("filter.too-many-words").count(MOST_WORDS).into()),
    }
}

fn unquoted(word: &str) -> &str {
    let is_mark = |c| QUOTES.contains(&c) || APOSTROPHES.contains(&c);
    let inner = word.strip_prefix(is_mark);
    (inner.and_then(|inner| inner.strip_suffix(is_mark))).map_or(word, str::trim)
}

/// Commas part the words, unless they are in quotes or the whole text is one name or one entry of a list.
fn words<'a>(call: &Call<'a>) -> Vec<&'a str> {
    let mut listed = call.choices.ignore.iter().chain(&call.choices.only);
    if !call.rest.is_empty() && listed.any(|entry| is_same(entry, call.rest)) {
        return vec![call.rest];
    }
    let is_one_name = call.rest.contains(',') && !call.search.entries(call.rest).is_empty();
    let mut is_quoted = false;
    let parts = call.rest.split(|c| {
        is_quoted ^= QUOTES.contains(&c);
        !is_one_name && !is_quoted && matches!(c, ',' | '，' | '、')
    });
    let words = parts.map(|word| unquoted(word.trim()));
    words.filter(|word| !word.is_empty()).collect()
}

/// The entries that were typed, and the refusals of the words that stand for none.
fn typed_entries(call: &Call) -> (Vec<String>, Vec<Message>) {
    let (mut entries, mut refusals) = (Vec::new(), Vec::new());
    for word in words(call) {
        match entries_of(call, word) {
            Ok(found) => add_new(&mut entries, &found),
            Err(word) => refusals.push(refusal(call, word, refusals.is_empty())),
        }
    }
    (entries, refusals)
}

fn add_new(list: &mut Vec<String>, entries: &[String]) {
    let mut known = FxHashSet::from_iter(list.iter().map(|entry| entry.to_lowercase()));
    let entries = entries.iter().take(limits::IGNORED_KINDS.most + 1);
    list.extend(
        entries
            .filter(|entry| known.insert(entry.to_lowercase()))
            .cloned(),
    );
}

fn shown_names<'a>(call: &Call<'a>, entries: &'a [String]) -> Vec<(&'a str, &'a String)> {
    let (items, language) = (&call.server.items, call.server.language(call.caller.id));
    let mut names = Vec::from_iter(
        entries
            .iter()
            .map(|entry| (items.shown(entry, language), entry)),
    );
    let mut seen = FxHashSet::default();
    names.retain(|&(name, _)| seen.insert(name));
    names
}

/// A wildcard or a group comes with a few of the kinds that it covers.
fn with_members(call: &Call, entries: &[String]) -> Value {
    let language = plain_code(call.server.language(call.caller.id));
    let describe =
        |(name, entry): (&str, &String)| match &call.search.members(entry, MEMBERS_NAMED)[..] {
            [] => Value::from(name),
            members => {
                let mut seen = FxHashSet::default();
                let (named, rest) = members.split_at(members.len().min(MEMBERS_NAMED));
                let names = named
                    .iter()
                    .map(|item| item.shown(&language).unwrap_or(&item.id));
                let names = (names.filter(|&name| seen.insert(name)))
                    .chain(rest.iter().map(|item| item.id.as_str()));
                (say("filter.group")
                    .with("entry", name)
                    .with("kinds", first_of(MEMBERS_SHOWN, names)))
                .into()
            }
        };
    first_of(
        ENTRIES_PER_LINE,
        shown_names(call, entries).into_iter().map(describe),
    )
}

fn lines(call: &Call, line: Message, entries: &[String]) -> Vec<Message> {
    let names = Vec::from_iter(
        shown_names(call, entries)
            .into_iter()
            .map(|(name, _)| Value::from(name)),
    );
    let chunks = names.chunks(ENTRIES_PER_LINE);
    (chunks.map(|names| line.clone().with("kinds", Value::List(names.to_vec())))).collect()
}

pub fn ignore_lines(call: &Call) -> Vec<Message> {
    lines(call, say("ignore.list"), &call.choices.ignore)
}

pub fn only_lines(call: &Call) -> Vec<Message> {
    lines(call, say("only.list"), &call.choices.only)
}

pub fn mode_lines(call: &Call) -> Vec<Message> {
    match call.choices.mode {
        Mode::Held => vec![say("mode.held")],
        Mode::All if call.choices.only.is_empty() => vec![say("mode.all")],
        Mode::All => only_lines(call),
    }
}

fn show_ignored(call: &Call) -> Option<Action> {
    match call.choices.ignore.is_empty() {
        true => call.show(vec![say("ignore.nothing")]),
        false => call.show(ignore_lines(call)),
    }
}

/// Keeps the changed lists unless they are past a limit.
fn conclude(call: &Call, mut replies: Vec<Message>, refusals: Vec<Message>) -> Option<Action> {
    let longest = call.choices.ignore.len().max(call.choices.only.len());
    if limits::IGNORED_KINDS.check(longest).is_err() {
        return Some(
            say("filter.too-many")
                .count(limits::IGNORED_KINDS.most)
                .into(),
        );
    } else if call.choices.check_limits().is_err() {
        return Some(
            say("filter.too-long")
                .count(limits::PATTERN_CHARS.most)
                .into(),
        );
    }
    replies.extend(refusals);
    call.keep(replies)
}

pub fn ignore(call: &mut Call) -> Option<Action> {
    if let Some(answer) = instead(call, show_ignored) {
        return Some(answer);
    }
    let (entries, refusals) = typed_entries(call);
    add_new(&mut call.choices.ignore, &entries);
    let added = (!entries.is_empty())
        .then(|| say("ignore.added").with("kinds", with_members(call, &entries)));
    conclude(call, Vec::from_iter(added), refusals)
}

pub fn only(call: &mut Call) -> Option<Action> {
    if let Some(answer) = instead(call, |call| call.show(mode_lines(call))) {
        return Some(answer);
    }
    let (entries, refusals) = typed_entries(call);
    if entries.is_empty() {
        return Some(Action::Reply(refusals));
    }
    let line = say("only.list").with("kinds", with_members(call, &entries));
    (call.choices.only, call.choices.mode) = (entries, Mode::All);
    conclude(call, vec![line, say("only.undo")], refusals)
}

pub fn unignore(call: &mut Call) -> Option<Action> {
    if let Some(answer) = instead(call, show_ignored) {
        return Some(answer);
    }
    let (words, mut list) = (words(call), call.choices.ignore.clone());
    let reply = |word| match remove(call, &mut list, word) {
        (Some(kinds), None) => say("ignore.removed").with("kinds", kinds),
        (Some(kinds), Some(cover)) => still_covered(kinds, cover),
        (None, Some(cover)) => (say("ignore.covered").with("kinds", word)).with("entry", cover),
        (None, None) => say("ignore.absent").with("kinds", word),
    };
    let replies = words.into_iter().map(reply).collect();
    call.choices.ignore = list;
    call.keep(replies)
}

/// Takes entries off the "only" list. Without its last one, the magnet pulls everything.
pub fn unwant(call: &mut Call) -> Option<Action> {
    if let Some(answer) = instead(call, |call| call.show(mode_lines(call))) {
        return Some(answer);
    }
    let (words, mut list) = (words(call), call.choices.only.clone());
    let reply = |word| match remove(call, &mut list, word) {
        (Some(kinds), None) => say("only.removed").with("kinds", kinds),
        (Some(kinds), Some(cover)) => still_covered(kinds, cover),
        (None, _) => say("only.absent").with("kinds", word),
    };
    let replies = words.into_iter().map(reply).collect();
    let is_emptied = list.is_empty() && !call.choices.only.is_empty();
    call.choices.only = list;
    call.keep(if is_emptied {
        mode_lines(call)
    } else {
        replies
    })
}

fn still_covered(kinds: Value, cover: String) -> Message {
    (say("ignore.still-covered").with("kinds", kinds)).with("entry", cover)
}

/// Removes the entry as it was typed, or else the entries that the word stands for.
/// Returns their names if there were any, and an entry that still covers the word.
fn remove(call: &Call, list: &mut Vec<String>, word: &str) -> (Option<Value>, Option<String>) {
    let items = &call.server.items;
    let is_listed = list.iter().any(|entry| is_same(entry, word));
    // A click names an entry, and must not cost a search.
    let mut meant = match is_listed {
        true => Vec::new(),
        false => entries_of(call, word).unwrap_or_default(),
    };
    meant.truncate(limits::IGNORED_KINDS.most);
    meant.push(word.to_owned());
    call.search.count_work(meant.len() * list.len());
    let lower = Vec::from_iter(meant.iter().map(|entry| entry.to_lowercase()));
    let patterns = Vec::from_iter(lower.iter().map(|entry| Pattern::new(entry)));
    let groups = Vec::from_iter(meant.iter().filter(|entry| entry.starts_with(GROUP)));
    let is_meant = |entry: &String| {
        let id = entry.to_lowercase();
        match is_listed {
            true => is_same(entry, word),
            false => {
                patterns.iter().any(|pattern| pattern.matches(&id))
                    || groups.iter().any(|group| items.covers(group, entry))
            }
        }
    };
    let (removed, kept): (Vec<_>, Vec<_>) = list.iter().cloned().partition(is_meant);
    let meant_items = Vec::from_iter(meant.iter().filter_map(|id| items.get(id)));
    let cover = kept.iter().find(|entry| {
        let lower_entry = entry.to_lowercase();
        let pattern = Pattern::new(&lower_entry);
        lower.iter().any(|id| pattern.matches(id))
            || (entry.strip_prefix(GROUP))
                .is_some_and(|group| meant_items.iter().any(|item| item.is_in(group)))
    });
    let names = first_of(
        ENTRIES_PER_LINE,
        shown_names(call, &removed)
            .into_iter()
            .map(|(name, _)| name),
    );
    let cover = cover.cloned();
    *list = kept;
    ((!removed.is_empty()).then_some(names), cover)
}
