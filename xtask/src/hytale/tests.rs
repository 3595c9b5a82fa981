//! Runs the built jar on a real JVM, against the stand-in for the game.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use anyhow::{Context, Result, ensure};
use lootstone_games::Game;
use xshell::{Cmd, Shell, cmd};

use super::java::{self, Java, QUICK_START};
use super::{BINDING, Classes, link_check, package, package_to_time, sources};
use crate::native::Libraries;
use crate::project::{self, step};
use crate::{scenarios, tools};

const DEBIAN_JARS: &str = "/usr/share/java";
const TEST_LIBRARIES: [&str; 5] = [
    "gson.jar",
    "apiguardian-api.jar",
    "junit-jupiter-api.jar",
    "junit-jupiter-params.jar",
    "junit-platform-console-standalone.jar",
];

/// The stand-in's source marks each parameter that some versions of the game declare as `Vector3dc`.
const EITHER_VECTOR: &str = "Vector3d /* or Vector3dc */";

const SLOW_TAGS: [&str; 3] = ["soak", "classes", "members"];
/// The quick tests are shared between JVMs by their classes' initials, and the members between as many. Every test
/// loads a fresh copy of the library, and each copy keeps some of the process's 1,024 thread-local keys. A plugin
/// reload on a server loads the same copy again.
const INITIALS: [&str; 3] = ["A-F", "G-O", "P-Z"];

pub fn test(sh: &Shell, libraries: Libraries) -> Result<()> {
    let java = &Java::install(sh)?;
    step("google-java-format", || {
        let mut files = project::files(&sources(""), "java")?;
        files.retain(|file| !file.ends_with(BINDING));
        java.check_format(&files)
    })?;
    let Classes { stand_in, plugin } = step("javac", || Classes::compile(java))?;
    let jar = &step("the jar", || package(sh, &plugin, libraries))?;
    let own = compile_tests(java, &stand_in, jar)?;
    let needed: Vec<&Path> = own.iter().map(PathBuf::as_path).collect();
    step("the pinned scene", || {
        pinned_scene(java, &[needed[0], &stand_in, jar])
    })?;
    cmd!(sh, "cargo build --quiet --package lootstone").run()?;
    let _replayer = sh.push_env("LOOTSTONE", project::root().join("target/debug/lootstone"));

    let class_path = [&needed[..], &[&stand_in]].concat();
    let mut slow = Vec::new();
    for tag in SLOW_TAGS {
        let shares = if tag == "members" { INITIALS.len() } else { 1 };
        for share in 0..shares {
            let own = [format!("-Dshares={shares}"), format!("-Dshare={share}")];
            let jvm = jvm(java, &class_path, jar)?.args(own);
            slow.push((tag, junit(jvm, &[format!("--include-tag={tag}")])));
        }
    }
    thread::scope(|scope| {
        let slow = scope.spawn(|| {
            (slow.into_iter())
                .try_for_each(|(tag, tests)| step(&format!("JUnit, {tag}"), || run(tests)))
        });
        let quick = test_both_forms(java, &needed, &stand_in, jar);
        quick.and(slow.join().expect("the slow tests' thread panicked"))
    })
}

fn test_both_forms(java: &Java, needed: &[&Path], stand_in: &Path, jar: &Path) -> Result<()> {
    let other_form = stand_in_with_vector3dc(java)?;
    for (form, game) in [("Vector3d", stand_in), ("Vector3dc", &other_form)] {
        // The jar is left off the class path: the stand-in loads it as the game would.
        let class_path = [needed, &[game]].concat();
        step(&format!("the game's API, with {form}"), || {
            uses_only_the_known_api(java, game, jar)
        })?;
        step(&format!("scenarios, with {form}"), || {
            let command = jvm(java, &class_path, jar)?.args([QUICK_START, "standin.StandIn"]);
            scenarios::play(
                Game::Hytale,
                command.into(),
                &scenarios::all()?,
                scenarios::NEED_A_TELEPORTER,
            )
        })?;
        step(&format!("JUnit, with {form}"), || {
            INITIALS.iter().try_for_each(|initials| {
                let filters = [
                    format!("--exclude-tag={}", SLOW_TAGS.join("|")),
                    format!("--include-classname=checks[.][{initials}].*"),
                ];
                run(junit(jvm(java, &class_path, jar)?, &filters))
            })
        })?;
    }
    Ok(())
}

pub fn bench(sh: &Shell) -> Result<()> {
    let java = &Java::install(sh)?;
    let Classes { stand_in, plugin } = Classes::compile(java)?;
    let jar = &package_to_time(sh, &plugin)?;
    let own = compile_tests(java, &stand_in, jar)?;
    let class_path: Vec<&Path> = (own.iter().chain([&stand_in]).map(PathBuf::as_path)).collect();
    let folder = tempfile::tempdir()?;
    // Compiling in the foreground ends the warm-up at the same point, however busy the machine is.
    let benchmark = jvm(java, &class_path, jar)?.args(["-Xbatch", "standin.Benchmark"]);
    (benchmark.arg(folder.path()).run()).context("a target was missed, or the benchmark failed")
}

/// Returns the folder of the tests' classes, and then the libraries that they need.
fn compile_tests(java: &Java, stand_in: &Path, jar: &Path) -> Result<Vec<PathBuf>> {
    tools::debian(java.sh, &["junit5", "libgoogle-gson-java"])?;
    let libraries = TEST_LIBRARIES.map(|name| Path::new(DEBIAN_JARS).join(name));
    let needed = libraries
        .iter()
        .map(PathBuf::as_path)
        .chain([stand_in, jar]);
    let tests = java.compile("tests", &sources("tests"), &Vec::from_iter(needed))?;
    Ok([tests].into_iter().chain(libraries).collect())
}

fn junit(jvm: Cmd, filters: &[String]) -> Command {
    let launch = [
        QUICK_START,
        "org.junit.platform.console.ConsoleLauncher",
        "--disable-banner",
        "--fail-if-no-tests",
        "--details=summary",
        "--select-package=checks",
    ];
    jvm.args(launch).args(filters).into()
}

fn run(mut tests: Command) -> Result<()> {
    ensure!(tests.status()?.success(), "a test failed");
    Ok(())
}

fn jvm<'a>(java: &Java<'a>, class_path: &[&Path], jar: &Path) -> Result<Cmd<'a>> {
    let (program, class_path) = (&java.program, java::class_path(class_path)?);
    let options = ["--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC"];
    Ok(cmd!(
        java.sh,
        "{program} {options...} -Dlootstone.jar={jar} -cp {class_path}"
    )
    .quiet())
}

fn stand_in_with_vector3dc(java: &Java) -> Result<PathBuf> {
    let (original, copy) = (sources("stand-in"), tempfile::tempdir()?);
    let mut changed = 0;
    for file in project::files(&original, "java")? {
        let text = java.sh.read_file(&file)?;
        changed += text.matches(EITHER_VECTOR).count();
        let text = text.replace(EITHER_VECTOR, "org.joml.Vector3dc");
        (java.sh).write_file(copy.path().join(file.strip_prefix(&original)?), text)?;
    }
    ensure!(
        changed == 6,
        "{changed} parameters are marked {EITHER_VECTOR}, not 6"
    );
    java.compile("stand-in-vector3dc", copy.path(), &[])
}

fn uses_only_the_known_api(java: &Java, game: &Path, jar: &Path) -> Result<()> {
    let report = link_check(java, game, jar)?.read()?;
    let used: BTreeSet<&str> = report
        .lines()
        .filter_map(|line| line.strip_prefix("found"))
        .map(str::trim)
        .collect();
    let list = java.sh.read_file(sources("game-api.tsv"))?;
    // The report has no evidence, which is the last two columns.
    let listed: BTreeSet<&str> = list
        .lines()
        .filter_map(|row| row.rsplitn(3, '\t').nth(2))
        .collect();
    let differences: Vec<_> = used.symmetric_difference(&listed).collect();
    ensure!(
        differences.is_empty(),
        "the jar and game-api.tsv differ in {differences:#?}"
    );
    Ok(())
}

fn pinned_scene(java: &Java, class_path: &[&Path; 3]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let scene = jvm(java, class_path, class_path[2])?.arg("lootstone.hytale.PinnedScene");
    let hash = scene.arg(folder.path()).arg(Game::Other.json()).read()?;
    let pinned = java.sh.read_file("testing/probe/scene.hash")?;
    ensure!(hash == pinned.trim(), "Java's hash is {hash}, not {pinned}");
    Ok(())
}
