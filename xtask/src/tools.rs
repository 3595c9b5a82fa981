//! Finds the tools that chores need on the PATH, or installs them: Debian's system-wide, conda-forge's under `target/`.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::project;

/// Debian packages that are needed only for one program, so that any copy on the PATH will do.
const PROGRAMS: &[(&str, &str)] = &[
    ("clang-format", "clang-format"),
    ("g++", "g++"),
    ("gcc-mingw-w64-x86-64-win32", "x86_64-w64-mingw32-gcc"),
    ("lua-check", "luacheck"),
    ("luajit", "luajit"),
    ("mmdebstrap", "mmdebstrap"),
    ("mount", "mount"),
    ("nunit-console", "nunit-console"),
    ("qemu-user", "qemu-aarch64"),
    ("util-linux", "unshare"),
    ("valgrind", "valgrind"),
    ("xdotool", "xdotool"),
    ("xvfb", "Xvfb"),
];

fn folder() -> PathBuf {
    project::root().join("target/tools")
}

fn find(program: &str) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(&name))
        .find(|path| path.is_file())
}

/// The program on the PATH, if it is this version or a later part of it: `8` takes 8.0.4.
pub fn on_path(sh: &Shell, program: &str, version: &str) -> Option<PathBuf> {
    let path = find(program)?;
    let said = cmd!(sh, "{path} --version").ignore_stderr().read().ok()?;
    (said.split_whitespace())
        .any(|word| format!("{word}.").starts_with(&format!("{version}.")))
        .then_some(path)
}

/// Installs those of these Debian packages that are missing, or names the command that would.
pub fn debian(sh: &Shell, packages: &[&str]) -> Result<()> {
    let _turn = project::take_turn(&folder())?;
    let is_on_path = |package: &str| {
        (PROGRAMS.iter()).any(|&(own, program)| own == package && find(program).is_some())
    };
    let is_installed = |package: &str| {
        let format = "--showformat=${Status}";
        let status = cmd!(sh, "dpkg-query --show {format} {package}");
        (status.ignore_stderr().read()).is_ok_and(|status| status.ends_with(" installed"))
    };
    let missing: Vec<&str> = (packages.iter().copied())
        .filter(|package| !is_on_path(package) && !is_installed(package))
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    ensure!(
        cmd!(sh, "id -u").read().is_ok_and(|user| user == "0"),
        "Debian packages are missing. Run: sudo apt-get install {}",
        missing.join(" ")
    );
    let _quiet = sh.push_env("DEBIAN_FRONTEND", "noninteractive");
    let options = ["-qq", "--yes", "-o", "DPkg::Lock::Timeout=600"];
    cmd!(sh, "apt-get {options...} update").run()?;
    cmd!(
        sh,
        "apt-get {options...} install --no-install-recommends {missing...}"
    )
    .run()?;
    Ok(())
}

/// Unpacks a Debian package for another processor, and returns the root of its files. The system's own lists stay as they are.
pub fn debian_foreign(sh: &Shell, package: &str, architecture: &str) -> Result<PathBuf> {
    let root = folder().join(format!("{package}-{architecture}"));
    if root.is_dir() {
        return Ok(root);
    }
    let scratch = sh.create_temp_dir()?;
    let _inside = sh.push_dir(scratch.path());
    let lists = sh.create_dir("lists")?;
    let options = &[
        "-qq".to_owned(),
        format!("-oAPT::Architecture={architecture}"),
        format!("-oAPT::Architectures={architecture}"),
        format!("-oDir::State::Lists={}", lists.display()),
        format!("-oDir::Cache={}", scratch.path().display()),
    ];
    cmd!(sh, "apt-get {options...} update").run()?;
    cmd!(sh, "apt-get {options...} download {package}").run()?;
    let files = project::files(scratch.path(), "deb")?;
    sh.create_dir(folder())?;
    cmd!(sh, "dpkg-deb --extract {files...} {root}").run()?;
    Ok(root)
}

/// Returns the prefix of an environment that holds these conda-forge packages, creating it on first use.
pub fn conda(sh: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = folder().join(name);
    let _turn = project::take_turn(&folder())?;
    let stamp = prefix.join("packages.txt");
    let wanted = packages.join("\n");
    if sh.read_file(&stamp).is_ok_and(|found| found == wanted) {
        return Ok(prefix);
    }
    (cmd!(sh, "micromamba --version").read()).context(
        "micromamba is missing. Install it (https://mamba.readthedocs.io), then run this again",
    )?;
    sh.remove_path(&prefix)?;
    cmd!(
        sh,
        "micromamba create --quiet --yes --prefix {prefix} --override-channels --channel conda-forge {packages...}"
    )
    .run()?;
    sh.write_file(stamp, wanted)?;
    Ok(prefix)
}
