//! The checks and the benchmarks of the Rust crates.

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::{example, generated, project, tools};

/// The crates that go to a registry.
const PUBLISHED: [&str; 2] = ["lootstone-core", "lootstone"];

pub fn test(sh: &Shell) -> Result<()> {
    tools::debian(sh, &["luajit"])?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(
        sh,
        "cargo clippy --locked --workspace --all-targets -- --deny warnings"
    )
    .run()?;
    project::step("Generated files", || generated::check(sh))?;
    cmd!(sh, "cargo test --locked --workspace").run()?;
    cmd!(sh, "cargo doc --locked --no-deps --package lootstone-core")
        .env("RUSTDOCFLAGS", "--deny warnings")
        .run()?;
    project::step("The fourth game", || example::test(sh))?;
    // The workspace's tests have built it. `cargo run` would build the core again, with other features.
    let built = cmd!(sh, "target/debug/lootstone-judge");
    project::step("Rings on real stages", || judge(built))?;
    project::step("Packaged crates", || install_from_packages(sh))
}

pub fn bench(sh: &Shell) -> Result<()> {
    let stages = project::real_stages()?;
    cmd!(
        sh,
        "cargo run --locked --release --package lootstone-bench -- {stages...}"
    )
    .run()?;
    judge(cmd!(sh, "cargo run --locked --package lootstone-judge --"))
}

fn judge(command: Cmd) -> Result<()> {
    let stages = project::real_stages()?;
    if !stages.is_empty() {
        command.args(stages).run()?;
    }
    Ok(())
}

/// Installs the command from nothing but the packaged crates, and runs it outside the checkout.
fn install_from_packages(sh: &Shell) -> Result<()> {
    let packages = PUBLISHED.map(|name| format!("--package={name}"));
    cmd!(
        sh,
        "cargo package --locked --allow-dirty --no-verify {packages...}"
    )
    .run()?;
    let (outside, target) = (sh.create_temp_dir()?, project::root().join("target"));
    let _inside = sh.push_dir(outside.path());
    let folder = |name: &str| format!("{name}-{}", project::VERSION);
    let mut patches = Vec::new();
    for name in PUBLISHED {
        let package = target.join("package").join(folder(name) + ".crate");
        cmd!(sh, "tar --extract --file {package}").run()?;
        patches.extend(
            (name != "lootstone")
                .then(|| format!("--config=patch.crates-io.{name}.path='{}'", folder(name))),
        );
    }
    let command = folder("lootstone");
    cmd!(
        sh,
        "cargo install --debug --path {command} --root . --target-dir {target} {patches...}"
    )
    .run()?;
    let installed = outside.path().join("bin/lootstone");
    Ok(cmd!(sh, "{installed}").run()?)
}
