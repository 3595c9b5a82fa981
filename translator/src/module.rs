//! Reads a module's sections.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, Export, FuncType, FunctionBody, KnownCustom,
    Name, Parser, Payload, TypeRef, Validator, WasmFeatures,
};

use crate::value::{Value, variables};

/// Each takes one or two of the 60 outer locals that a Lua function may use.
const MOST_GLOBALS: usize = 12;
/// 512 MiB, which a Lua table still holds.
const MOST_PAGES: u64 = 8192;
const LONGEST_NAME: usize = 60;

pub struct Global {
    pub names: Vec<String>,
    pub first: Value,
}

#[derive(Default)]
pub struct Module<'a> {
    pub types: Vec<FuncType>,
    pub imports: Vec<&'a str>,
    /// By function, the imported ones first: its place in `types`, and its name in Lua.
    pub signatures: Vec<usize>,
    pub names: Vec<String>,
    pub bodies: Vec<FunctionBody<'a>>,
    pub globals: Vec<Global>,
    /// The function in each slot.
    pub table: BTreeMap<u32, usize>,
    pub pages: u64,
    pub most_pages: u64,
    pub data: Vec<(u32, &'a [u8])>,
    pub exports: Vec<Export<'a>>,
    pub start: Option<usize>,
}

impl<'a> Module<'a> {
    pub fn read(wasm: &'a [u8]) -> Result<Self> {
        Validator::new_with_features(WasmFeatures::WASM2).validate_all(wasm)?;
        let (mut module, mut symbols) = (Self::default(), BTreeMap::new());
        for payload in Parser::new(0).parse_all(wasm) {
            module.add(payload?, &mut symbols)?;
        }
        ensure!(
            module.globals.len() <= MOST_GLOBALS,
            "so many globals are not handled"
        );
        let mut taken = BTreeSet::new();
        for index in 0..module.signatures.len() {
            let name = lua_name(symbols.get(&index).unwrap_or(&""));
            let is_first = taken.insert(name.clone());
            // No name has two underscores in a row, or ends in one.
            module.names.push(if is_first {
                name + "_"
            } else {
                format!("{name}__{index}")
            });
        }
        Ok(module)
    }

    fn add(&mut self, payload: Payload<'a>, symbols: &mut BTreeMap<usize, &'a str>) -> Result<()> {
        match payload {
            Payload::TypeSection(types) => {
                self.types = types
                    .into_iter_err_on_gc_types()
                    .collect::<Result<_, _>>()?
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let import = import?;
                    let TypeRef::Func(signature) = import.ty else {
                        bail!("an import that is no function is not handled");
                    };
                    self.imports.push(import.name);
                    self.signatures.push(signature as usize);
                }
            }
            Payload::FunctionSection(signatures) => {
                for signature in signatures {
                    self.signatures.push(signature? as usize);
                }
            }
            Payload::TableSection(tables) => {
                ensure!(tables.count() <= 1, "a second table is not handled")
            }
            Payload::MemorySection(memories) => {
                for memory in memories {
                    let memory = memory?;
                    self.pages = memory.initial;
                    self.most_pages = memory.maximum.unwrap_or(MOST_PAGES).min(MOST_PAGES);
                }
            }
            Payload::GlobalSection(globals) => {
                for global in globals {
                    let global = global?;
                    let name = format!("g{}", self.globals.len());
                    self.globals.push(Global {
                        names: variables(&name, global.ty.content_type)?,
                        first: constant(&global.init_expr)?,
                    });
                }
            }
            Payload::ElementSection(elements) => {
                for element in elements {
                    let element = element?;
                    let (
                        ElementKind::Active { offset_expr, .. },
                        ElementItems::Functions(functions),
                    ) = (element.kind, element.items)
                    else {
                        bail!("this form of a table's elements is not handled");
                    };
                    for (function, slot) in functions.into_iter().zip(offset(&offset_expr)?..) {
                        self.table.insert(slot, function? as usize);
                    }
                }
            }
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    if let DataKind::Active { offset_expr, .. } = segment.kind {
                        self.data.push((offset(&offset_expr)?, segment.data));
                    }
                }
            }
            Payload::ExportSection(exports) => {
                self.exports = exports.into_iter().collect::<Result<_, _>>()?
            }
            Payload::StartSection { func, .. } => self.start = Some(func as usize),
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::CustomSection(section) => {
                if let KnownCustom::Name(names) = section.as_known() {
                    for names in names.flatten() {
                        if let Name::Function(names) = names {
                            let names = names.into_iter().flatten();
                            symbols.extend(names.map(|each| (each.index as usize, each.name)));
                        }
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The first type that equals this one.
    pub fn first_like(&self, signature: usize) -> usize {
        let is_like = |other: &FuncType| *other == self.types[signature];
        self.types.iter().position(is_like).unwrap_or(signature)
    }
}

fn constant(expression: &ConstExpr) -> Result<Value> {
    let operator = expression.get_operators_reader().read()?;
    Value::constant(&operator).with_context(|| format!("{operator:?} is not handled"))
}

fn offset(expression: &ConstExpr) -> Result<u32> {
    let offset = constant(expression)?.parts[0].constant;
    Ok(offset.context("an offset is no integer")? as u32)
}

/// The end of a symbol's words, so that a traceback and a reader can tell the function.
fn lua_name(symbol: &str) -> String {
    let path = format!("{:#}", rustc_demangle::demangle(symbol));
    let words = path.split(|letter: char| !letter.is_ascii_alphanumeric());
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    let end = &name[name.len().saturating_sub(LONGEST_NAME)..];
    match end.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic()) {
        "" => "unnamed".to_owned(),
        name => name.to_owned(),
    }
}
