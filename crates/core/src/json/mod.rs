//! Reads JSON as people save and type it: with a byte order mark, comments, trailing commas, and keys in any case.
#![expect(missing_docs, reason = "the names say it all")]

mod any_case;
mod error;
mod members;
mod refusal;

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde::de::DeserializeOwned;

pub use error::Error;
pub(crate) use members::each_member;

/// Serde speaks of Rust's types.
const PLAIN_WORDS: [(&str, &str); 7] = [
    ("invalid type: unit value", "found nothing"),
    ("invalid type:", "found"),
    ("expected f64", "expected a number"),
    ("expected f32", "expected a number"),
    (
        "expected i32",
        "expected a whole number within 2 billion of 0",
    ),
    (
        "expected u32",
        "expected a whole number from 0 to 4 billion",
    ),
    ("expected u64", "expected a whole number, 0 or more"),
];

fn explain(text: &str, error: &ParseError) -> Error {
    let (line, column) = (error.line_display(), error.column_display());
    let cause = match error.kind() {
        ParseErrorKind::UnexpectedToken | ParseErrorKind::UnexpectedWord => {
            let rest = text.get(error.range().start..).unwrap_or_default();
            let word = rest.split_whitespace().next().unwrap_or_default();
            format!("this is not JSON: {word:.20}")
        }
        kind => PLAIN_WORDS
            .iter()
            .fold(kind.to_string(), |cause, (rust, plain)| {
                cause.replace(rust, plain)
            }),
    };
    Error(format!("line {line}, column {column}: {cause}"))
}

fn options() -> ParseOptions {
    ParseOptions {
        allow_missing_commas: false,
        allow_non_finite_numbers: false,
        ..ParseOptions::default()
    }
}

/// Only UTF-8 is read: the tables of an encoding library would take a third of a mod's size.
pub fn text(bytes: &[u8]) -> Result<&str, Error> {
    let text = str::from_utf8(bytes).map_err(|error| {
        Error::at(
            bytes,
            error.valid_up_to(),
            "this is not UTF-8 text: save the file as UTF-8",
        )
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// Each line with its number, whether it ends in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(
        text.lines()
            .flat_map(|line| line.split('\r'))
            .map(str::trim),
    )
}

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let root: any_case::Root<T> = jsonc_parser::parse_to_serde_value(text, &options())
        .map_err(|error| explain(text, &error))?;
    Ok(root.0)
}

/// The document with its positions, or `None` if it holds no value.
pub fn tree(text: &str) -> Result<Option<ast::Value<'_>>, Error> {
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options());
    Ok(parsed.map_err(|error| explain(text, &error))?.value)
}
