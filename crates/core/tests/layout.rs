//! The shape of the source: no files or folders use each other in a circle, and the core names no game.
//!
//! A file uses another if it names an item that is defined there, by whatever path. A re-export is no use, and a call
//! of a method is not seen.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree, Visibility};

/// The parts of a path. That of the crate's root is `["crate"]`.
type Names = Vec<String>;

#[derive(Default)]
struct File {
    defines: BTreeSet<String>,
    imports: BTreeMap<String, Names>,
    globs: Vec<Names>,
    mentions: Vec<Names>,
}

/// By the path of each file's module.
#[derive(Default)]
struct Crate(BTreeMap<Names, File>);

fn joined(path: &[String], name: impl ToString) -> Names {
    [path, &[name.to_string()]].concat()
}

impl File {
    fn import(&mut self, prefix: &[String], tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(path) => return self.import(&joined(prefix, &path.ident), &path.tree),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.import(prefix, it));
            }
            UseTree::Glob(_) => return self.globs.push(prefix.to_vec()),
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(it.rename.to_string())),
        };
        let path = if name == "self" {
            prefix.to_vec()
        } else {
            joined(prefix, name)
        };
        self.imports
            .insert(alias.unwrap_or(path[path.len() - 1].clone()), path);
    }

    /// Reads tokens, since a macro's arguments have no syntax tree. `prefix` stands before a list in braces.
    fn mention(&mut self, prefix: &[String], tokens: TokenStream) {
        let (mut path, mut colons) = (Names::new(), 0);
        for token in tokens {
            match token {
                TokenTree::Punct(it) if it.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(name) => {
                    path = joined(if colons == 2 { &path } else { prefix }, name);
                    self.mentions.push(path.clone());
                }
                TokenTree::Group(it) => {
                    self.mention(if colons == 2 { &path } else { &[] }, it.stream())
                }
                _ => path = vec![String::new()],
            }
            colons = 0;
        }
    }

    /// Notes the names that an item, or a macro in its place, defines.
    fn define(&mut self, tokens: TokenStream) {
        const KEYWORDS: [&str; 7] = ["struct", "enum", "trait", "type", "fn", "const", "static"];
        let words = Vec::from_iter(tokens.into_iter().map(|token| token.to_string()));
        let named = words
            .windows(2)
            .filter(|pair| KEYWORDS.contains(&&*pair[0]));
        self.defines.extend(named.map(|pair| pair[1].clone()));
    }
}

impl Crate {
    /// `read` gives the text of a file, by its path from the root file's folder.
    fn load(&mut self, module: Names, text: &str, read: &dyn Fn(&str) -> Option<String>) {
        let mut file = File::default();
        for item in syn::parse_file(text).unwrap().items {
            match &item {
                Item::Mod(inner) if inner.content.is_some() => assert_eq!(inner.ident, "tests"),
                Item::Mod(inner) => {
                    let child = joined(&module, &inner.ident);
                    let name = child[1..].join("/");
                    let text = read(&format!("{name}.rs")).or(read(&format!("{name}/mod.rs")));
                    self.load(child, &text.unwrap(), read);
                }
                Item::Use(import) => {
                    file.import(&[], &import.tree);
                    if matches!(import.vis, Visibility::Inherited) {
                        file.mention(&[], import.tree.to_token_stream());
                    }
                }
                _ => {
                    file.define(match &item {
                        Item::Macro(call) => call.mac.tokens.clone(),
                        _ => item.to_token_stream(),
                    });
                    file.mention(&[], item.to_token_stream());
                }
            }
        }
        self.0.insert(module, file);
    }

    /// The module that defines the item which `path` names in `module`. `tried` ends the search among globs.
    fn home(
        &self,
        module: &[String],
        path: &[String],
        tried: &mut Vec<(Names, Names)>,
    ) -> Option<Names> {
        let ([name, rest @ ..], file) = (path, &self.0[module]) else {
            return None;
        };
        let question = (module.to_vec(), path.to_vec());
        if tried.contains(&question) {
            return None;
        }
        tried.push(question);
        let child = joined(module, name);
        match &**name {
            "crate" => self.home(&module[..1], rest, tried),
            "super" => self.home(&module[..module.len() - 1], rest, tried),
            "self" => self.home(module, rest, tried),
            _ if !rest.is_empty() && self.0.contains_key(&child) => self.home(&child, rest, tried),
            _ if file.defines.contains(name) => Some(module.to_vec()),
            _ => match file.imports.get(name) {
                // An import that begins with its own name is of another crate.
                Some(import) if import[0] == *name && !self.0.contains_key(&child) => None,
                Some(import) => self.home(module, &[import, rest].concat(), tried),
                None => (file.globs.iter().filter(|glob| glob[0] != *name))
                    .find_map(|glob| self.home(module, &[glob, path].concat(), tried)),
            },
        }
    }

    /// Which file or folder uses which of those beside it, with an example. Any circle of files shows among these.
    fn uses(&self) -> BTreeMap<[String; 2], String> {
        let mut uses = BTreeMap::new();
        for (user, file) in &self.0 {
            for path in BTreeSet::from_iter(&file.mentions) {
                let Some(home) = self
                    .home(user, path, &mut Vec::new())
                    .filter(|it| it != user)
                else {
                    continue;
                };
                let shared = user.iter().zip(&home).take_while(|(a, b)| a == b).count();
                let beside = |module: &Names| joined(module, "mod")[1..=shared].join("/");
                let example = format!("{} names {}", user[1..].join("/"), path.join("::"));
                uses.insert([beside(user), beside(&home)], example);
            }
        }
        uses
    }
}

/// The uses that lie on a circle, as "user -> used (example)".
fn circles(root: &str, read: &dyn Fn(&str) -> Option<String>) -> Vec<String> {
    let mut source = Crate::default();
    source.load(vec!["crate".into()], &read(root).unwrap(), read);
    let uses = source.uses();
    let leads_to = |from: &String, to: &String| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
        while let Some(next) = open.pop() {
            let used = uses
                .keys()
                .filter(|[user, used]| user == next && seen.insert(used));
            open.extend(used.map(|[_, used]| used));
        }
        seen.contains(to)
    };
    let circular = uses.iter().filter(|([user, used], _)| leads_to(used, user));
    (circular.map(|([user, used], example)| format!("{user} -> {used} ({example})"))).collect()
}

#[test]
fn no_files_or_folders_use_each_other_in_a_circle() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut found = Vec::new();
    for (folder, root) in [
        ("core/src", "lib.rs"),
        ("ffi/src", "lib.rs"),
        ("lootstone/src", "lib.rs"),
        ("lootstone/src/command", "main.rs"),
    ] {
        let read = |name: &str| fs::read_to_string(crates.join(folder).join(name)).ok();
        found.extend(
            circles(root, &read)
                .iter()
                .map(|line| format!("{folder}: {line}")),
        );
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_circle_is_seen_however_it_is_written() {
    let circles_with = |y: &str| {
        let read = |name: &str| {
            let text = match name {
                "lib.rs" => "mod a; mod b; pub use a::X as Renamed; pub use b::*;",
                "a/mod.rs" => "mod x; mod y; mod z; pub use x::X; struct A(y::Y);",
                "a/x.rs" => "use super::y::Y; pub struct X(Y);",
                "a/y.rs" => &format!("pub struct Y; {y}"),
                "a/z.rs" => "pub fn z() {}",
                "b.rs" => "flags! { pub struct B: u8 {} } fn b() { crate::a::z::z() }",
                _ => return None,
            };
            Some(text.to_owned())
        };
        let lines = circles("lib.rs", &read);
        Vec::from_iter(lines.iter().map(|line| line.split(' ').next().unwrap())).join(" ")
    };
    for (y, circle) in [
        ("use super::z::z; /** [`crate::B`] */ fn y() {}", ""),
        ("use super::x::X;", "a/x a/y"),
        ("use super::X;", "a/x a/y"),
        ("use crate::{a::{self}}; fn y(_: a::X) {}", "a/x a/y"),
        ("use super::*; fn y(_: X) {}", "a/x a/y"),
        ("fn y() { use crate::{Renamed}; }", "a/x a/y"),
        ("fn y() { assert!(crate::Renamed::is_it()) }", "a/x a/y"),
        ("use super::A;", "a/mod a/y"),
        ("use crate::B;", "a b"),
    ] {
        assert_eq!(circles_with(y), circle, "{y}");
    }
}

#[test]
fn the_core_names_no_game() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut open = Vec::from(["src", "examples", "languages"].map(|name| root.join(name)));
    while let Some(path) = open.pop() {
        if path.is_dir() {
            open.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = fs::read_to_string(&path).unwrap().to_lowercase();
        let text = text.replace([' ', '_', '-'], "");
        for game in [
            "hytale",
            "glymera",
            "luanti",
            "minetest",
            "riskofrain",
            "ror2",
            "bepinex",
        ] {
            assert!(!text.contains(game), "{path:?} names {game}");
        }
    }
}
