//! Puts a message into words for one reader. The words themselves are in `languages/`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use crate::text::message::{Message, Value, one_line, say};
use crate::{Error, limits};

pub const ENGLISH: &str = "en";

const FILES: [(&str, &str); 7] = [
    (ENGLISH, include_str!("../../languages/en.txt")),
    ("de", include_str!("../../languages/de.txt")),
    ("es", include_str!("../../languages/es.txt")),
    ("fr", include_str!("../../languages/fr.txt")),
    ("pt-BR", include_str!("../../languages/pt-BR.txt")),
    ("ru", include_str!("../../languages/ru.txt")),
    ("zh-CN", include_str!("../../languages/zh-CN.txt")),
];

const PLURAL_FORMS: [(PluralCategory, &str); 5] = [
    (PluralCategory::ZERO, ".zero"),
    (PluralCategory::ONE, ".one"),
    (PluralCategory::TWO, ".two"),
    (PluralCategory::FEW, ".few"),
    (PluralCategory::MANY, ".many"),
];

static BUILT_IN: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let read = |(code, text)| Language::new(code, entries(text).filter_map(|(_, entry)| entry));
    FILES.into_iter().map(read).collect()
});

/// The built-in languages, with the owner's files laid over them.
#[derive(Clone, Default)]
pub struct Catalogue {
    owners: Vec<Language>,
}

#[derive(Clone)]
struct Language {
    code: String,
    lines: BTreeMap<String, String>,
}

/// Makes `pt_BR` and `PT-br` one code.
pub fn plain_code(code: &str) -> String {
    code.trim().to_lowercase().replace('_', "-")
}

/// `pt`, of `pt-br`.
pub fn family(code: &str) -> &str {
    code.split('-').next().unwrap_or(code)
}

pub fn english(message: &Message) -> String {
    Catalogue::default().words(message, &[])
}

/// Each line's number, with its key and text if it has them.
fn entries(text: &str) -> impl Iterator<Item = (usize, Option<(String, &str)>)> {
    let lines = crate::json::lines(text);
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    lines.map(|(number, line)| {
        let entry = line.split_once('=');
        (
            number,
            entry.map(|(key, text)| (key.trim().to_lowercase(), text.trim())),
        )
    })
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    let names = text
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split_once('}'));
    names.map(|(name, _)| name).collect()
}

/// Why this can't stand in for the English line.
fn fault(key: &str, text: &str) -> Option<String> {
    let plain = (PLURAL_FORMS.iter()).find_map(|(_, ending)| key.strip_suffix(ending));
    let Some(original) = BUILT_IN[0].lines.get(plain.unwrap_or(key)) else {
        return Some(format!("there is no line called {key}"));
    };
    let known = placeholders(original);
    let unknown = placeholders(text)
        .into_iter()
        .find(|name| !known.contains(name));
    unknown.map(|name| format!("{key} has no {{{name}}}"))
}

impl Language {
    fn new<'a>(code: &str, lines: impl Iterator<Item = (String, &'a str)>) -> Self {
        Self {
            code: plain_code(code),
            lines: lines.map(|(key, text)| (key, text.to_owned())).collect(),
        }
    }

    fn plural_ending(&self, count: f64) -> Option<&'static str> {
        let language: LanguageIdentifier = family(&self.code).parse().ok()?;
        let rules = PluralRules::create(language, PluralRuleType::CARDINAL).ok()?;
        let category = rules.select(count as u64).ok()?;
        let form = PLURAL_FORMS.iter().find(|(known, _)| *known == category);
        form.map(|&(_, ending)| ending)
    }

    fn line(&self, message: &Message) -> Option<&str> {
        let form = match value_of(message, "count") {
            Some(&Value::Number(count)) => self.plural_ending(count),
            _ => None,
        };
        let plural = form.and_then(|ending| self.lines.get(&format!("{}{ending}", message.key)));
        plural.or(self.lines.get(message.key)).map(String::as_str)
    }
}

fn value_of<'a>(message: &'a Message, placeholder: &str) -> Option<&'a Value> {
    let found = (message.values.iter()).find(|(name, _)| *name == placeholder);
    found.map(|(_, value)| value)
}

impl Catalogue {
    /// Takes an owner's file, and returns what is wrong with the lines that it left out.
    pub fn add(&mut self, code: &str, bytes: &[u8]) -> Result<Vec<String>, Error> {
        limits::LANGUAGE_BYTES.check(bytes.len())?;
        limits::LANGUAGES.check(self.owners.len() + 1)?;
        let mut faults = Vec::new();
        let lines = entries(crate::json::text(bytes)?).filter_map(|(number, entry)| {
            let fault = match &entry {
                Some((key, text)) => fault(key, text),
                None => Some("expected key = text".to_owned()),
            };
            faults.extend(fault.iter().map(|fault| format!("line {number}: {fault}")));
            entry.filter(|_| fault.is_none())
        });
        let language = Language::new(code, lines);
        self.owners.insert(0, language);
        Ok(faults)
    }

    /// The files that may speak for `code`, the best first.
    fn speaking(&self, code: &str) -> Vec<&Language> {
        let code = plain_code(code);
        let all = self.owners.iter().chain(BUILT_IN.iter());
        let mut kin = Vec::from_iter(all.filter(|known| family(&known.code) == family(&code)));
        // An owner's `pt.txt` rewords `pt-BR` too, but their `pt-PT.txt` does not.
        kin.sort_by_key(|known| known.code != code && known.code != family(&code));
        kin
    }

    pub fn speaks(&self, code: &str) -> bool {
        !self.speaking(code).is_empty()
    }

    /// One plain line, in the first of these languages that has it, or else in English.
    pub fn words(&self, message: &Message, codes: &[&str]) -> String {
        let languages = codes.iter().chain([&ENGLISH]);
        let reader = Reader(languages.flat_map(|code| self.speaking(code)).collect());
        one_line(&reader.message(message))
    }
}

struct Reader<'a>(Vec<&'a Language>);

impl Reader<'_> {
    /// Values are put in once, so a placeholder in users' text stays text.
    fn message(&self, message: &Message) -> String {
        let line = self.0.iter().find_map(|language| language.line(message));
        let mut pieces = line.unwrap_or(message.key).split('{');
        let mut words = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled = piece.split_once('}').and_then(|(name, rest)| {
                value_of(message, name).map(|value| self.value(value) + rest)
            });
            words += &filled.unwrap_or_else(|| format!("{{{piece}"));
        }
        words
    }

    fn value(&self, value: &Value) -> String {
        match value {
            Value::Text(text) => text.clone(),
            Value::Number(number) => {
                (number.to_string()).replace('.', &self.message(&say("decimal-mark")))
            }
            Value::Message(message) => self.message(message),
            Value::List(values) => {
                let join = |rest: String, first: String| {
                    self.message(&say("list").with("first", first).with("rest", rest))
                };
                let words = values.iter().rev().map(|value| self.value(value));
                words.reduce(join).unwrap_or_default()
            }
        }
    }
}

/// The keys of the labels on a game's screen.
pub fn screen_keys() -> impl Iterator<Item = &'static str> {
    let keys = LazyLock::force(&BUILT_IN)[0].lines.keys();
    keys.map(String::as_str)
        .filter(|key| key.starts_with("screen."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_every_line_with_the_same_placeholders() {
        let english = &BUILT_IN[0].lines;
        for (language, (code, text)) in BUILT_IN.iter().zip(FILES) {
            assert_eq!(Catalogue::default().add(code, text.as_bytes()), Ok(vec![]));
            assert_eq!(
                entries(text).count(),
                language.lines.len(),
                "{code} repeats a key"
            );
            for (key, original) in english.iter().filter(|(key, _)| !key.ends_with(".one")) {
                let is_counted = english.contains_key(&format!("{key}.one"));
                let endings = (0..200).filter_map(|count| language.plural_ending(count.into()));
                for ending in endings.filter(|_| is_counted).chain([""]) {
                    let line = language.lines.get(&format!("{key}{ending}"));
                    let found = line.map(|line| placeholders(line));
                    assert_eq!(found, Some(placeholders(original)), "{code}: {key}{ending}");
                }
            }
        }
    }

    #[test]
    fn the_source_and_the_english_file_name_the_same_lines() {
        fn source(folder: &std::path::Path) -> String {
            let paths = folder
                .read_dir()
                .unwrap()
                .map(|entry| entry.unwrap().path());
            let text = |path: std::path::PathBuf| match path.is_dir() {
                true => source(&path),
                false => std::fs::read_to_string(path).unwrap(),
            };
            paths.map(text).collect()
        }
        let source = source(concat!(env!("CARGO_MANIFEST_DIR"), "/src").as_ref());
        let said = source.split(concat!("say", "(\"")).skip(1);
        let said = BTreeSet::from_iter(said.map(|rest| rest.split('"').next().unwrap()));
        let keys = BUILT_IN[0].lines.keys().map(String::as_str);
        let keys = keys.filter(|key| !key.ends_with(".one") && !key.starts_with("screen."));
        assert_eq!(said, keys.collect());
    }

    #[test]
    fn plurals_follow_each_language() {
        let words =
            |code, count| Catalogue::default().words(&say("gather.moved").count(count), &[code]);
        assert_eq!(words("ru", 21), "Собран 21 предмет.");
        assert_eq!(words("ru", 3), "Собрано 3 предмета.");
        assert_eq!(words("ru", 11), "Собрано 11 предметов.");
        assert_eq!(words("fr", 0), "0 objet rassemblé.");
        assert_eq!(words("en_US", 0), "Gathered 0 drops.");
        assert_eq!(words("zh_CN", 1), "已聚集 1 个掉落物。");
        assert_eq!(words("ja", 1), "Gathered 1 drop.");
    }
}
