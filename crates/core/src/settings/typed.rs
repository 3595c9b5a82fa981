//! Names, numbers and switches as people type them.

/// Makes `opOnly`, `OpOnly` and `op_only` one name.
pub fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', '-'], "")
}

/// How many typos apart two names are.
pub fn difference(known: &str, typed: &str) -> usize {
    strsim::osa_distance(
        &fold(known),
        &fold(&typed.chars().take(80).collect::<String>()),
    )
}

/// Users' text, cut to suit one chat line.
pub fn quote(text: &str) -> String {
    let text = Vec::from_iter(text.split_ascii_whitespace()).join(" ");
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// `1,5` is one and a half. `1,000` could be one or a thousand, so it is refused.
pub fn number_from_text(text: &str) -> Result<f64, String> {
    if text
        .split_once(',')
        .is_some_and(|(_, after)| after.len() > 2)
    {
        return Err(format!(
            "is {}, which is ambiguous: write it without a comma",
            quote(text)
        ));
    }
    let number = text
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| !number.is_nan());
    number.ok_or_else(|| format!("must be a number, not {}", quote(text)))
}

pub fn switch_from_text(text: &str) -> Result<bool, String> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(format!("must be true or false, not {}", quote(text))),
    }
}
