//! The core as Lua, by way of WebAssembly.

use anyhow::Result;
use xshell::Shell;

use crate::native::{Build, Toolchain};
use crate::project;

/// Where it lies in the mod.
pub const PATH: &str = "translated/core.lua";

/// A panic is a bare trap, whose traceback names the function. After one, the mod puts the stack pointer back.
const FLAGS: &str = "-Zunstable-options -Cpanic=immediate-abort -Clink-arg=--export=__stack_pointer \
                     -Clink-arg=-zstack-size=262144";

const OPTIONS: &[&str] = &[
    "--package=lootstone-wasm",
    "--crate-type=cdylib",
    "--config=profile.ship.strip='debuginfo'",
    // A call costs Lua more than it costs a processor.
    "--config=profile.ship.opt-level=3",
    "-Zbuild-std=std,panic_abort",
    "-Zbuild-std-features=",
];

pub fn core(sh: &Shell) -> Result<String> {
    let build = Build {
        cargo: "cargo",
        target: "wasm32-unknown-unknown",
        flags: FLAGS,
        options: OPTIONS,
        folder: "wasm32",
        file_name: "lootstone_wasm.wasm",
    };
    let wasm = Toolchain::install_rust(sh)?.run(sh, &build)?;
    let lua = lootstone_translator::translate(&sh.read_binary_file(wasm)?)?;
    Ok(format!(
        "-- The core of Lootstone {}, for where its native library can't be loaded. Do not edit it.\n\
         -- `cargo xtask dist luanti` compiled the Rust in Lootstone's crates/ to WebAssembly, and Lootstone's translator/\n\
         -- turned that into this Lua. Each function is named after the Rust that it comes from.\n{lua}",
        project::VERSION
    ))
}
