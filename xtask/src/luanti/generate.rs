//! The mod's files that come from the core: its settings menu, and the C declarations for LuaJIT.

use anyhow::Result;
use lootstone_core::settings::{Description, Form, reference};
use lootstone_games::Game;
use xshell::Shell;

use crate::project::Generated;

pub fn generated(sh: &Shell) -> Result<Vec<Generated>> {
    let header = sh.read_file("crates/ffi/include/lootstone.h")?;
    let settings: String = reference(&Game::Luanti.profile().dialect)
        .iter()
        .map(setting_type)
        .collect();
    Ok(vec![
        Generated {
            path: "mods/luanti/lootstone/settingtypes.txt",
            text: format!("# Written by `cargo xtask generate`.\n{settings}"),
        },
        Generated {
            path: "mods/luanti/lootstone/src/binding/declarations.h",
            text: format!(
                "/* Written by `cargo xtask generate`. */\n{}",
                declarations(&header)
            ),
        },
    ])
}

fn setting_type(setting: &Description) -> String {
    let Description {
        name,
        about,
        default,
        ..
    } = setting;
    let form = match setting.form {
        Form::Switch => format!("bool {default}"),
        Form::Number { min, max } => format!("float {default} {min} {max}"),
        Form::Whole { min, max } => format!("int {default} {min} {max}"),
        Form::Choice(choices) => format!("enum {default} {}", choices.join(",")),
        Form::Zones | Form::Kinds | Form::Text => format!("string {default}"),
    };
    let mut label = name
        .trim_start_matches("lootstone.")
        .replace('.', ": ")
        .replace('_', " ");
    label[..1].make_ascii_uppercase();
    format!("\n# {about}\n{name} ({label}) {}\n", form.trim_end())
}

/// LuaJIT has no preprocessor, so constants become enums, and what is meant for C++ goes.
fn declarations(header: &str) -> String {
    let mut is_for_cpp = false;
    let mut text = String::new();
    for line in header.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["#ifdef", "__cplusplus"] => is_for_cpp = true,
            ["#endif", ..] => is_for_cpp = false,
            ["#define", name, ref value @ ..] if !value.is_empty() => {
                text += &format!("enum {{ {name} = {} }};\n", value.join(" "));
            }
            [first, ..] if !is_for_cpp && !first.starts_with(['#', '/', '*']) => {
                text += &format!("{line}\n")
            }
            _ => {}
        }
    }
    text
}
