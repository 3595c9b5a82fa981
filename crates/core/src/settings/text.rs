//! Settings from a file with one `name = value` on each line.

use super::Naming;
use super::typed::difference;
use crate::{Error, limits};

/// Starts and ends a value of several lines.
const FENCE: &str = r#"""""#;
const NOT_UTF_8: &str = "this is not UTF-8 text: save the file as UTF-8";

/// Our names and values, as they were typed.
pub fn pairs(naming: Naming, bytes: &[u8]) -> Result<Vec<(String, String)>, Error> {
    limits::SETTINGS_BYTES.check(bytes.len())?;
    if bytes.contains(&0) {
        Err(Error::Invalid(NOT_UTF_8.into()))
    } else if naming == Naming::Prefixed {
        // The other programs' lines may be in any encoding.
        shared_file(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'))
    } else {
        own_file(crate::json::text(bytes)?)
    }
}

fn error_at(line: usize, cause: &str) -> Error {
    Error::Invalid(format!("line {line}: {cause}"))
}

/// A line without its `=` still names a setting, and what follows the name is the value.
fn name_and_value(line: &str) -> (&str, &str) {
    let (name, value) = (line.split_once('='))
        .or_else(|| line.split_once([':', ' ', '\t']))
        .unwrap_or((line, ""));
    (name.trim(), value.trim())
}

fn own_file(text: &str) -> Result<Vec<(String, String)>, Error> {
    let (mut pairs, mut section) = (Vec::new(), String::new());
    for (number, line) in crate::json::lines(text) {
        let line = without_comment(line, &["#", ";", "//"]);
        if let Some(heading) = line
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
        {
            section = format!("{}.", heading.trim());
        } else if line.starts_with('[') || line.ends_with(']') && !line.contains('[') {
            // The settings under a broken heading would count for the section above.
            return Err(error_at(number, "expected [Section] or Name = value"));
        } else if !line.is_empty() {
            let (name, value) = name_and_value(line);
            // A game that writes such files escapes a quotation mark or an apostrophe.
            let value = value.replace("\\\"", "\"").replace("\\'", "'");
            pairs.push((format!("{section}{name}"), bare(&value).to_owned()));
        }
    }
    // It is more often a save that failed than a wish for the defaults.
    (!pairs.is_empty() || !section.is_empty())
        .then_some(pairs)
        .ok_or(Error::Invalid(
            "the file is empty: for the defaults, delete it".into(),
        ))
}

fn shared_file(text: &str) -> Result<Vec<(String, String)>, Error> {
    // A typo in the prefix must not hide a guard.
    let is_ours = |name: &str| {
        (name.split_once(['.', '_'])).is_some_and(|(prefix, _)| difference("lootstone", prefix) < 2)
    };
    let mut pairs = Vec::new();
    let mut lines = crate::json::lines(text);
    while let Some((number, line)) = lines.next() {
        let (name, value) = name_and_value(line);
        if line.starts_with('#') {
            continue;
        }
        let value = match value {
            FENCE => up_to_the_fence(lines.by_ref().map(|(_, line)| line))
                .ok_or_else(|| error_at(number, r#"this """ is never closed"#))?,
            _ => value.to_owned(),
        };
        if is_ours(name) {
            if bare(&value).contains(char::REPLACEMENT_CHARACTER) {
                return Err(error_at(number, NOT_UTF_8));
            }
            pairs.push((name.to_owned(), value));
        }
    }
    Ok(pairs)
}

fn up_to_the_fence<'a>(mut lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut parts = Vec::new();
    loop {
        match lines.next()? {
            FENCE => return Some(parts.join("\n")),
            part => parts.push(part),
        }
    }
}

/// A comment's sign counts at the start or after a space, and not within quotation marks.
fn without_comment<'a>(line: &'a str, signs: &[&str]) -> &'a str {
    let (mut is_quoted, mut follows_space) = (false, true);
    for (at, c) in line.char_indices() {
        if follows_space && !is_quoted && signs.iter().any(|sign| line[at..].starts_with(sign)) {
            return line[..at].trim();
        }
        is_quoted ^= c == '"';
        follows_space = c.is_whitespace();
    }
    line.trim()
}

/// A value without the comment after it and the quotation marks round it, which games leave on.
pub fn bare(value: &str) -> &str {
    let value = without_comment(value, &["#"]);
    let within = |mark| value.strip_prefix(mark)?.strip_suffix(mark);
    within('"').or_else(|| within('\'')).unwrap_or(value)
}
