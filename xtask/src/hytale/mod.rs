//! The Hytale mod: its jar, and the check against the real game.

mod bindings;
mod java;
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::archive::Archive;
use crate::native::{Libraries, Platform};
use crate::project::{self, Generated};
use java::{Java, QUICK_START};
pub use tests::{bench, test};

const BINDING: &str = "mods/hytale/src/lootstone/hytale/Abi.java";
const MOST_BYTES: u64 = 3_000_000;

pub fn generated(sh: &Shell) -> Result<Vec<Generated>> {
    let text = bindings::java(&sh.read_file("crates/ffi/include/lootstone.h")?)?;
    Ok(vec![Generated {
        path: BINDING,
        text,
    }])
}

pub fn dist(sh: &Shell) -> Result<()> {
    let java = Java::install(sh)?;
    package(sh, &Classes::compile(&java)?.plugin, Libraries::Shipped).map(drop)
}

pub fn check_game(sh: &Shell, server_jar: &Path) -> Result<()> {
    let opened = std::fs::File::open(server_jar).map_err(anyhow::Error::from);
    (opened.and_then(|file| Ok(zip::ZipArchive::new(file)?)))
        .with_context(|| format!("{} should be Hytale's server jar", server_jar.display()))?;
    let java = Java::install(sh)?;
    // The package's classes without its libraries, which take long to build.
    let classes = Classes::compile(&java)?.plugin;
    let jar = java::build_folder().join("classes.jar");
    let jar_tool = java.program.with_file_name("jar");
    cmd!(sh, "{jar_tool} --create --file {jar} -C {classes} .")
        .quiet()
        .run()?;
    let check = link_check(&java, server_jar, &jar)?.run();
    check
        .ok()
        .context("the features marked OFF would not work in this version of Hytale")
}

/// The command that runs the plugin's own link check against a game's classes.
fn link_check<'a>(java: &Java<'a>, game: &Path, jar: &Path) -> Result<xshell::Cmd<'a>> {
    let (program, class_path) = (&java.program, java::class_path(&[game, jar])?);
    Ok(cmd!(
        java.sh,
        "{program} -cp {class_path} lootstone.hytale.LinkCheck"
    )
    .quiet())
}

/// The folders of the compiled classes. The stand-in also declares the game's API, and is never shipped.
struct Classes {
    stand_in: PathBuf,
    plugin: PathBuf,
}

impl Classes {
    fn compile(java: &Java) -> Result<Self> {
        let stand_in = java.compile("stand-in", &sources("stand-in"), &[])?;
        let plugin = java.compile("plugin", &sources("src"), &[&stand_in])?;
        let tool = java.compile("needs-list", &sources("build"), &[&plugin])?;
        let program = &java.program;
        let class_path = java::class_path(&[&tool, &plugin, &stand_in])?;
        cmd!(
            java.sh,
            "{program} {QUICK_START} -cp {class_path} lootstone.hytale.NeedsList {plugin}"
        )
        .quiet()
        .run()?;
        Ok(Self { stand_in, plugin })
    }
}

fn sources(part: &str) -> PathBuf {
    project::root().join("mods/hytale").join(part)
}

fn package(sh: &Shell, classes: &Path, libraries: Libraries) -> Result<PathBuf> {
    let mut jar = without_libraries(sh, classes)?;
    libraries.add(sh, &mut jar, "lootstone/native/", "META-INF/")?;
    let name = format!("lootstone-hytale-{}.jar", project::VERSION);
    jar.write(libraries.path_of(&name), MOST_BYTES)
}

/// The shipped jar without the libraries of other platforms, which take long to build.
fn package_to_time(sh: &Shell, classes: &Path) -> Result<PathBuf> {
    let (mut jar, here) = (without_libraries(sh, classes)?, Platform::this_machines()?);
    let name = format!("lootstone/native/{}/{}", here.folder(), here.file_name());
    jar.add_file(&name, &Libraries::Shipped.own(sh)?)?;
    jar.write(java::build_folder().join("benchmark.jar"), MOST_BYTES)
}

fn without_libraries(sh: &Shell, classes: &Path) -> Result<Archive> {
    let mut manifest: serde_json::Value =
        serde_json::from_str(&sh.read_file(sources("manifest.json"))?)?;
    manifest["Version"] = project::VERSION.into();
    let mut jar = Archive::default();
    jar.add("manifest.json", serde_json::to_string_pretty(&manifest)?);
    jar.add_file("lootstone/profile.json", &sources("profile.json"))?;
    jar.add_folder("lootstone/", &classes.join("lootstone"))?;
    Ok(jar)
}
