//! Translates a WebAssembly module into Lua that needs only LuaJIT's `goto` and `bit`, and so runs in Luanti's sandbox.
//!
//! The Lua is a chunk that takes a table of the imported functions by name. It returns a table of the exports, and the
//! helpers of `runtime/`. A trap is a Lua error. `value.rs` says how numbers are held.
//!
//! It departs from the specification in one way: an address plus its offset wraps round at 4 GiB, where it should trap.

mod access;
mod control;
mod function;
mod module;
mod numeric;
mod stack;
mod value;

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use wasmparser::ExternalKind;

use crate::function::Function;
use crate::module::Module;

const RUNTIME: [&str; 3] = [
    include_str!("runtime/integers.lua"),
    include_str!("runtime/floats.lua"),
    include_str!("runtime/memory.lua"),
];

/// These helpers are locals, which is faster. The rest stay in `R`, since a Lua function may use only 60 outer locals.
const PRELUDE: &str = "\
local tobit, band, bor, bxor = bit.tobit, bit.band, bit.bor, bit.bxor
local shl, shr, sar, abs = bit.lshift, bit.rshift, bit.arshift, math.abs
local M, mul, add64, sub64, below64 = R.words, R.mul, R.add64, R.sub64, R.below64
local load8, load16, load32, load_f64 = R.load8, R.load16, R.load32, R.load_f64
local store8, store16, store32, store_f64 = R.store8, R.store16, R.store32, R.store_f64
local F, T, exports = {}, {}, {}
";

/// Fails on a module that is not valid, or that has anything which the translator does not handle.
pub fn translate(wasm: &[u8]) -> Result<String> {
    let module = Module::read(wasm)?;
    let mut lua = "local imports, R = ..., {}\n".to_owned();
    for part in RUNTIME {
        lua += &format!("\ndo local function add_to(...)\n{part}end add_to(R) end\n");
    }
    lua += PRELUDE;
    for global in &module.globals {
        lua += &format!("local {}={}\n", global.names.join(","), global.first.list());
    }
    for (import, name) in module.imports.iter().zip(&module.names) {
        lua += &format!("F.{name}=assert(imports[{}])\n", quote(import.as_bytes()));
    }
    let mut copy_sizes = BTreeSet::new();
    for (index, body) in (module.imports.len()..).zip(&module.bodies) {
        lua += &Function::translate(&module, index, body, &mut copy_sizes)
            .with_context(|| format!("in the function {}", module.names[index]))?;
    }
    lua.extend(copy_sizes.into_iter().map(access::copier));
    Ok(lua + &instantiation(&module))
}

fn instantiation(module: &Module) -> String {
    let mut lua = String::new();
    // A table for each signature, so that a call with the wrong one finds nothing.
    for signature in BTreeSet::from_iter((0..module.types.len()).map(|own| module.first_like(own)))
    {
        let fitting = (module.table.iter())
            .filter(|&(_, &function)| module.first_like(module.signatures[function]) == signature)
            .map(|(slot, &function)| format!("[{slot}]=F.{},", module.names[function]));
        lua += &format!("T[{signature}]={{{}}}\n", String::from_iter(fitting));
    }
    lua += &format!(
        "R.most_pages={}\nR.grow({})\n",
        module.most_pages, module.pages
    );
    for (address, bytes) in &module.data {
        lua += &format!("R.write({address},{})\n", quote(bytes));
    }
    for export in &module.exports {
        let value = match export.kind {
            ExternalKind::Func => format!("F.{}", module.names[export.index as usize]),
            ExternalKind::Global => {
                let names = module.globals[export.index as usize].names.join(",");
                format!("{{get=function() return {names} end,set=function(...) {names}=... end}}")
            }
            _ => continue,
        };
        lua += &format!("exports[{}]={value}\n", quote(export.name.as_bytes()));
    }
    lua.extend(
        module
            .start
            .map(|start| format!("F.{}()\n", module.names[start])),
    );
    lua + "return exports, R\n"
}

/// A Lua string that holds these bytes.
pub fn quote(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}
