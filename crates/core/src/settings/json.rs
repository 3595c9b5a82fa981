//! Settings from a JSON file.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

use super::reader::{Reader, Reading};
use super::typed::fold;
use super::{Dialect, FORMAT_VERSION};
use crate::{Error, limits};

pub fn read(dialect: &Dialect, bytes: &[u8]) -> Result<Reading, Error> {
    let mut reader = Reader::new(dialect);
    visit(bytes, &mut |name, text, place| {
        if fold(name) != "version" {
            return reader.set(name, text, place);
        }
        if !text
            .parse()
            .is_ok_and(|version: u32| version <= FORMAT_VERSION)
        {
            let warning = "The settings are of a version that this Lootstone does not know: it reads what it can.";
            reader.warn(warning.to_owned());
        }
        Ok(())
    })?;
    Ok(reader.finish())
}

type Take<'a> = dyn FnMut(&str, &str, &str) -> Result<(), Error> + 'a;

/// Hands each setting's path, text and place to `take`.
pub fn visit(bytes: &[u8], take: &mut Take) -> Result<(), Error> {
    limits::SETTINGS_BYTES.check(bytes.len())?;
    let text = crate::json::text(bytes)?;
    match crate::json::tree(text)? {
        // It is more often a save that failed than a wish for the defaults, which would open the magnet to everyone.
        None => Err(Error::Invalid(
            "the file is empty: for the defaults, write {}".into(),
        )),
        Some(Value::Object(object)) => visit_group(text, "", &object, take),
        Some(other) => Err(error_at(
            text,
            &other,
            "the settings must be one object, in { and }",
        )),
    }
}

fn visit_group(text: &str, prefix: &str, group: &Object, take: &mut Take) -> Result<(), Error> {
    limits::SETTINGS_KEYS.check(group.properties.len())?;
    for property in &group.properties {
        let (name, value) = (
            format!("{prefix}{}", property.name.as_str()),
            &property.value,
        );
        let place = error_at(text, value, "").to_string();
        match (fold(&name) == "gather", value) {
            (true, Value::Object(group)) => visit_group(text, "gather.", group, take)?,
            (true, _) => {
                return Err(error_at(
                    text,
                    value,
                    "gather must be an object, in { and }",
                ));
            }
            (false, Value::StringLit(string)) => take(&name, &string.value, &place)?,
            (false, _) => take(&name, &text[value.start()..value.end()], &place)?,
        }
    }
    Ok(())
}

fn error_at(text: &str, value: &Value, cause: &str) -> Error {
    crate::json::Error::at(text.as_bytes(), value.start(), cause).into()
}
