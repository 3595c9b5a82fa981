//! The native library that each mod ships.

mod checks;
mod inspect;
mod licences;
mod platform;
mod systems;
mod toolchain;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::archive::Archive;
use crate::project::{self, Generated};
pub use checks::test;
pub use licences::add_licences;
pub use platform::Platform;
pub use toolchain::{Build, Toolchain};

const PACKAGE: &str = "lootstone-ffi";
const PROBE: &str = "lootstone-probe";
const SCENE_HASH: &str = "testing/probe/scene.hash";

/// Builds the library as it is shipped.
pub fn library(sh: &Shell, platform: Platform) -> Result<PathBuf> {
    let name = platform.file_name();
    let mut arguments = vec!["--package", PACKAGE, "--lib", "--crate-type=cdylib", "--"];
    let install_name = format!("-Clink-arg=-Wl,-install_name,@rpath/{name}");
    match platform {
        Platform::MacArm64 => arguments.extend([
            &install_name, // Otherwise it is named after the folder that it was built in.
            "-Clink-arg=-Wl,-dead_strip_dylibs",
            "-Awarnings", // rustc misses Apple's SDK, which Zig does not need.
        ]),
        Platform::WindowsX64 => arguments.push("-Clink-arg=-Wl,--no-insert-timestamp"),
        // A game's thread may outlive an unload, and then run the destructors that the library left it.
        Platform::LinuxX64 | Platform::LinuxArm64 => arguments.push("-Clink-arg=-Wl,-z,nodelete"),
    }
    Toolchain::install(sh)?.build(sh, platform, &arguments, name)
}

/// Which builds of the library a mod is tested with.
#[derive(Clone, Copy, PartialEq)]
pub enum Libraries {
    /// Those of a release, for every platform.
    Shipped,
    /// One that is quick to build, and needs only Rust.
    ThisMachines,
}

impl Libraries {
    /// The one that runs here.
    pub fn own(self, sh: &Shell) -> Result<PathBuf> {
        match self {
            Self::Shipped => library(sh, Platform::this_machines()?),
            Self::ThisMachines => host_library(sh),
        }
    }

    /// Adds each library in a folder of its own below `folder`, and the licences of shipped ones below `licences`.
    pub fn add(
        self,
        sh: &Shell,
        archive: &mut Archive,
        folder: &str,
        licences: &str,
    ) -> Result<()> {
        let name =
            |platform: Platform| format!("{folder}{}/{}", platform.folder(), platform.file_name());
        if self == Self::ThisMachines {
            return archive.add_file(&name(Platform::this_machines()?), &self.own(sh)?);
        }
        for platform in Platform::ALL {
            archive.add_file(&name(platform), &library(sh, platform)?)?;
        }
        add_licences(sh, archive, licences)
    }

    /// Where a package goes. One that serves only this machine must not be taken for a release.
    pub fn path_of(self, package: &str) -> PathBuf {
        let folder = match self {
            Self::Shipped => "dist",
            Self::ThisMachines => "target/packages",
        };
        project::root().join(folder).join(package)
    }
}

/// Builds the library for this machine, with no tool but Rust.
pub fn host_library(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --quiet --release --package {PACKAGE}").run()?;
    Ok(host_file("release"))
}

fn host_file(profile: &str) -> PathBuf {
    let name = format!("{DLL_PREFIX}lootstone_native{DLL_SUFFIX}");
    project::root().join("target").join(profile).join(name)
}

/// The pinned scene's hash, from an unoptimised build. Every other build and every mod is held to it.
pub fn generated(sh: &Shell) -> Result<Vec<Generated>> {
    cmd!(sh, "cargo build --quiet --package {PACKAGE}").run()?;
    let (library, folder) = (host_file("debug"), tempfile::tempdir()?);
    let probe = cmd!(sh, "cargo run --quiet --package {PROBE} -- {library}");
    let hash = probe.arg(folder.path()).arg("scene").read()?;
    Ok(vec![Generated {
        path: SCENE_HASH,
        text: hash + "\n",
    }])
}
