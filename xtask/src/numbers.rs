//! Gives the C ABI a constant for each member of the core's lists, so that every number has one definition.

use std::fmt::Write;

use anyhow::{Context, Result};
use heck::ToShoutySnakeCase;
use regex::Regex;
use xshell::Shell;

use crate::project::{self, Generated};

/// Each list's name in the core, the prefix of its constants, and their type.
const LISTS: [[&str; 3]; 13] = [
    ["PlayerFlags", "PLAYER", "u32"],
    ["Needs", "NEEDS", "u32"],
    ["LootFlags", "DROP", "u32"],
    ["Checks", "CHECK", "u32"],
    ["Verdict", "VERDICT", "i32"],
    ["Outcome", "OUTCOME", "u32"],
    ["Marks", "MARK", "u32"],
    ["MergeState", "MERGE", "u32"],
    ["Feature", "FEATURE", "u32"],
    ["Event", "EVENT", "u32"],
    ["Work", "WORK", "u32"],
    ["Block", "BLOCK", "u8"],
    ["Sign", "SIGN", "i32"],
];

pub fn generated(sh: &Shell) -> Result<Vec<Generated>> {
    let files = project::files(&project::root().join("crates/core/src"), "rs")?;
    let source = (files.iter().map(|file| sh.read_file(file))).collect::<Result<String, _>>()?;
    let member = Regex::new(r"(?m)((?:^ *///.*\n)*) *(?:const )?(\w+) = (\d+)[,;]")?;
    let link = Regex::new(r"\[(`[^`]+`)\](?:\([^)]*\))?")?;
    let mut text = "//! Generated from the core's lists by `cargo xtask generate`.\n".to_owned();
    for [name, prefix, number] in LISTS {
        let list = Regex::new(&format!(
            r"(?s)pub (?:enum|struct) {name}(?:: u32)? \{{(.*?)\n *\}}"
        ))?;
        let body = list
            .captures(&source)
            .with_context(|| format!("the core has no list {name}"))?;
        text += "\n";
        for (_, [docs, member, value]) in
            member.captures_iter(&body[1]).map(|found| found.extract())
        {
            for line in docs.lines() {
                writeln!(text, "{}", link.replace_all(line.trim(), "$1"))?;
            }
            let member = member.to_shouty_snake_case();
            writeln!(
                text,
                "pub const LOOTSTONE_{prefix}_{member}: {number} = {value};"
            )?;
        }
    }
    let path = "crates/ffi/src/numbers.rs";
    Ok(vec![Generated { path, text }])
}
