//! The Java 25 toolchain.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{project, tools};

/// A tool that ends within seconds only loses time to the optimising compiler.
pub const QUICK_START: &str = "-XX:TieredStopAtLevel=1";

const CONDA: &[&str] = &["openjdk=25", "google-java-format=1.34"];

pub struct Java<'a> {
    pub sh: &'a Shell,
    /// The `java` program.
    pub program: PathBuf,
    prefix: PathBuf,
}

impl<'a> Java<'a> {
    pub fn install(sh: &'a Shell) -> Result<Self> {
        let prefix = match tools::on_path(sh, "javac", "25") {
            Some(javac) => javac.canonicalize()?.with_file_name(".."),
            None => tools::conda(sh, "java", CONDA)?,
        };
        let program = prefix.join("bin/java");
        Ok(Self {
            sh,
            program,
            prefix,
        })
    }

    /// Compiles every source below `sources` into a fresh folder of this name, with warnings denied.
    pub fn compile(&self, name: &str, sources: &Path, libraries: &[&Path]) -> Result<PathBuf> {
        let classes = build_folder().join(name);
        self.sh.remove_path(&classes)?;
        let javac = self.prefix.join("bin/javac");
        let files = project::files(sources, "java")?;
        let class_path = class_path(libraries)?;
        // Debian's jars name optional jars in their manifests, which `path` would warn of.
        let lints = "-Xlint:all,-path";
        cmd!(self.sh, "{javac} -J{QUICK_START} --release 25 {lints} -Werror -proc:none -d {classes} -cp {class_path} {files...}")
            .quiet()
            .run()?;
        Ok(classes)
    }

    /// Fails, and names them, if google-java-format would change any of these files.
    pub fn check_format(&self, files: &[PathBuf]) -> Result<()> {
        let java = &self.program;
        let formatter = tools::conda(self.sh, "java", CONDA)?
            .join("libexec/google-java-format/google-java-format.jar");
        cmd!(
            self.sh,
            "{java} {QUICK_START} -jar {formatter} --dry-run --set-exit-if-changed {files...}"
        )
        .quiet()
        .run()
        .map_err(|_| {
            anyhow::anyhow!(
                "format each with: {} -jar {} --replace FILE",
                java.display(),
                formatter.display()
            )
        })
    }
}

pub fn build_folder() -> PathBuf {
    project::root().join("target/hytale")
}

pub fn class_path(entries: &[&Path]) -> Result<OsString> {
    Ok(std::env::join_paths(entries)?)
}
