//! Builds for every platform from one Linux x64 machine.

use std::env;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::Platform;
use crate::{project, tools};

pub const OLDEST_GLIBC: &str = "2.17";
pub const OLDEST_MACOS: &str = "11.0";

/// A Rust of our own, with the standard library's source, so that no target has to be added to the user's.
/// The two system roots hold the oldest glibc that we support, for the tests to run on.
const CONDA: &[&str] = &[
    "rust=1.95",
    "rust-src=1.95",
    "sysroot_linux-64=2.17",
    "sysroot_linux-aarch64=2.17",
    "python=3.12",
    "pip",
];
const PYPI: &[&str] = &["cargo-zigbuild==0.24.1", "ziglang==0.17.1"];

/// `trim-paths` gives rustc a `--remap-path-prefix` for each folder that source comes from.
/// Checksums, unlike file times, stay true when checkouts share their builds.
const CARGO_OPTIONS: &[&str] = &[
    "--profile=ship",
    "--config=profile.ship.trim-paths='all'",
    "-Ztrim-paths",
    "-Zchecksum-freshness",
];

/// Rebuilding the standard library leaves out its backtrace printer, and picks its smaller algorithms.
const LIBRARY_OPTIONS: &[&str] = &[
    "--config=profile.ship.opt-level='z'",
    "--config=profile.ship.package.lootstone-core.opt-level='s'",
    "--config=profile.ship.package.lootstone-ffi.opt-level='s'",
    // A package's own settings make cargo forget the profile's `strip`.
    "--config=profile.ship.package.lootstone-ffi.strip=true",
    "-Zbuild-std=std,panic_unwind",
    "-Zbuild-std-features=panic-unwind,optimize_for_size",
];

/// Four libraries must fit one package. docs/platforms.md says what each of these costs.
const SMALLER: &str = "-Zpanic-in-drop=abort -Cllvm-args=-inlinehint-threshold=100";

pub struct Build<'a> {
    pub cargo: &'a str,
    pub target: &'a str,
    pub flags: &'a str,
    pub options: &'a [&'a str],
    /// Where the copy goes, below `target/native`.
    pub folder: &'a str,
    pub file_name: &'a str,
}

/// The installed tools. Checkouts that set `LOOTSTONE_NATIVE_DIR` to the same folder share them and their builds.
pub struct Toolchain {
    pub prefix: PathBuf,
    pub folder: PathBuf,
}

impl Toolchain {
    /// Only what WebAssembly needs.
    pub fn install_rust(sh: &Shell) -> Result<Self> {
        let folder = match env::var_os("LOOTSTONE_NATIVE_DIR") {
            Some(shared) => std::path::absolute(shared)?,
            None => project::root().join("target/native"),
        };
        let _turn = project::take_turn(&folder)?;
        let prefix = tools::conda(sh, &folder.join("tools").to_string_lossy(), CONDA)?;
        Ok(Self { prefix, folder })
    }

    pub fn install(sh: &Shell) -> Result<Self> {
        let Self { prefix, folder } = Self::install_rust(sh)?;
        let _turn = project::take_turn(&folder)?;
        tools::debian(sh, &["gcc-mingw-w64-x86-64-win32"])?;
        let options = ["--quiet", "--root-user-action=ignore"];
        let pip = cmd!(sh, "{prefix}/bin/pip install {options...} {PYPI...}");
        pip.quiet().run()?;
        Ok(Self { prefix, folder })
    }

    /// Runs `cargo rustc` with these arguments, and returns this checkout's own copy of the file that it makes.
    pub fn build(
        &self,
        sh: &Shell,
        platform: Platform,
        arguments: &[&str],
        file_name: &str,
    ) -> Result<PathBuf> {
        let triple = platform.triple();
        let with_glibc = format!("{triple}.{OLDEST_GLIBC}");
        let (cargo, target, flags) = match platform {
            Platform::WindowsX64 => ("cargo", triple, ""),
            // Native thread-locals would link to glibc's own loader, which a system with musl lacks.
            Platform::LinuxX64 => ("cargo-zigbuild", &*with_glibc, " -Zhas-thread-local=no"),
            Platform::LinuxArm64 => ("cargo-zigbuild", &*with_glibc, ""),
            Platform::MacArm64 => ("cargo-zigbuild", triple, ""),
        };
        let build = Build {
            cargo,
            target,
            flags: &format!("{SMALLER}{flags}"),
            options: &[LIBRARY_OPTIONS, arguments].concat(),
            folder: platform.folder(),
            file_name,
        };
        self.run(sh, &build)
    }

    pub fn run(&self, sh: &Shell, build: &Build) -> Result<PathBuf> {
        let &Build {
            cargo,
            target,
            flags,
            options,
            folder,
            file_name,
        } = build;
        let _turn = project::take_turn(&self.folder)?;
        let bin = self.prefix.join("bin");
        let builds = self.folder.join("builds");
        let path = env::var_os("PATH").context("PATH is not set")?;
        let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)))?;
        project::step(&format!("{file_name} for {folder}"), || {
            let build = cmd!(
                sh,
                "{bin}/{cargo} rustc --quiet --target={target} {CARGO_OPTIONS...} {options...}"
            );
            let build = (build.env("PATH", path))
                .env("CARGO", bin.join("cargo"))
                .env("CARGO_TARGET_DIR", &builds)
                .env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS)
                .env("RUSTC_BOOTSTRAP", "1")
                .env("RUSTFLAGS", flags)
                // `cargo run` points it at the user's Rust, whose compiler would be loaded in place of ours.
                .env_remove("LD_LIBRARY_PATH");
            Ok(build.quiet().run()?)
        })?;
        let copy = sh
            .create_dir(project::root().join("target/native").join(folder))?
            .join(file_name);
        // Another part may be reading the last copy, or have it loaded.
        let draft = copy.with_extension("tmp");
        let triple = target.trim_end_matches(OLDEST_GLIBC).trim_end_matches('.');
        sh.copy_file(builds.join(triple).join("ship").join(file_name), &draft)?;
        fs::rename(draft, &copy)?;
        Ok(copy)
    }
}
