//! The Thunderstore package.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use object::{Architecture, BinaryFormat, Object};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use super::dotnet;
use crate::archive::Archive;
use crate::native::{self, Libraries, Platform};
use crate::project::VERSION;
use crate::tools;

const MOST_BYTES: u64 = 1_000_000;
/// Mod managers keep what is below `plugins` together, and so does a copy into `BepInEx` by hand.
const PLUGIN_FOLDER: &str = "plugins/Lootstone/";

/// The plugin must have been built.
pub fn write(sh: &Shell) -> Result<PathBuf> {
    tools::debian(sh, &["librsvg2-bin"])?;
    let manifest = json!({
        "name": "Lootstone",
        "version_number": VERSION,
        "description": "Loot comes to you: gathers a stage's drops round the teleporter, and gives any player an item magnet. Only the host needs it.",
        "website_url": "",
        "dependencies": ["bbepis-BepInExPack-5.4.2122"],
    });
    let icon = cmd!(sh, "rsvg-convert mods/ror2/package/icon.svg").output()?;
    let platform = Platform::WindowsX64;

    let mut archive = Archive::default();
    archive.add("manifest.json", format!("{manifest:#}\n"));
    archive.add("icon.png", icon.stdout);
    archive.add("README.md", sh.read_file("mods/ror2/package/README.md")?);
    for (name, file) in [
        ("Lootstone.dll", dotnet::output("Lootstone")),
        (platform.file_name(), native::library(sh, platform)?),
    ] {
        archive.add_file(&format!("{PLUGIN_FOLDER}{name}"), &file)?;
    }
    native::add_licences(sh, &mut archive, "")?;
    let name = format!("lootstone-ror2-{VERSION}.zip");
    archive.write(Libraries::Shipped.path_of(&name), MOST_BYTES)
}

/// Holds the zip to Thunderstore's rules, and to ours.
pub fn check(package: &Path) -> Result<()> {
    let mut zip = zip::ZipArchive::new(File::open(package)?)?;
    let libraries = zip.file_names().filter(|name| name.ends_with(".dll"));
    ensure!(libraries.count() == 2, "only our two libraries may ship");
    let mut read = |name: &str| -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        zip.by_name(name)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    };

    let manifest: Value = serde_json::from_slice(&read("manifest.json")?)?;
    let text = |key: &str| manifest[key].as_str().unwrap_or_default();
    let version = Vec::from_iter(text("version_number").split('.').map(str::parse::<u32>));
    ensure!(
        matches!(version[..], [Ok(_), Ok(_), Ok(_)]),
        "Thunderstore and BepInEx take only a version like 1.2.3"
    );
    ensure!(
        (1..=250).contains(&text("description").chars().count()),
        "the description must have 1 to 250 characters"
    );
    let header = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\0\0\x01\0";
    ensure!(
        read("icon.png")?.starts_with(header),
        "the icon must be a PNG of 256 by 256"
    );
    let readme = String::from_utf8(read("README.md")?)?;
    ensure!(
        !readme.starts_with('\u{feff}') && readme.len() <= 100_000,
        "the README must be short, with no byte order mark"
    );
    let library = Platform::WindowsX64.file_name();
    check_pair(
        &read(&format!("{PLUGIN_FOLDER}Lootstone.dll"))?,
        &read(&format!("{PLUGIN_FOLDER}{library}"))?,
    )
}

/// The tests run the plugin with the Linux library, so only this holds it to the one that it ships with.
fn check_pair(plugin: &[u8], library: &[u8]) -> Result<()> {
    let library = object::File::parse(library)?;
    let built_as = (library.format(), library.architecture());
    ensure!(
        built_as == (BinaryFormat::Pe, Architecture::X86_64),
        "the game can't load a library built as {built_as:?}"
    );
    let exports = library.exports()?;
    check_calls(plugin, &Vec::from_iter(exports.iter().map(|it| it.name())))
}

/// A .NET assembly keeps the names that it imports as plain strings, each ended by a zero.
fn check_calls(plugin: &[u8], exports: &[&[u8]]) -> Result<()> {
    let is_call = |name: &&[u8]| name.starts_with(b"lootstone_") && *name != b"lootstone_native";
    let calls = Vec::from_iter(plugin.split(|&byte| byte == 0).filter(is_call));
    ensure!(!calls.is_empty(), "the plugin never calls the library");
    for call in calls {
        let name = String::from_utf8_lossy(call);
        ensure!(exports.contains(&call), "the library lacks {name}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plugin_and_a_library_that_do_not_fit_are_refused() {
        let plugin = b"Awake\0lootstone_native\0lootstone_open\0lootstone_poll\0";
        let fault = |result: Result<()>| result.unwrap_err().to_string();
        check_calls(plugin, &[b"lootstone_open", b"lootstone_poll"]).unwrap();
        assert!(fault(check_calls(plugin, &[b"lootstone_open"])).contains("lacks lootstone_poll"));
        assert!(fault(check_calls(b"Awake\0", &[])).contains("never calls"));
        let for_linux = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        assert!(fault(check_pair(plugin, &for_linux)).contains("can't load"));
    }
}
