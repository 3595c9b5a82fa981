//! The .NET SDK, and the Debian packages that its projects refer to.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Cmd, Shell};

use crate::{project, tools};

const DEBIAN: &[&str] = &[
    "mono-devel",
    "libmono-cecil-cil",
    "libnewtonsoft-json5.0-cil",
    "libnunit-framework2.6.3-cil",
    "nunit-console",
];

pub struct Dotnet<'a> {
    sh: &'a Shell,
    program: PathBuf,
}

impl<'a> Dotnet<'a> {
    pub fn install(sh: &'a Shell) -> Result<Self> {
        tools::debian(sh, DEBIAN)?;
        let program = match tools::on_path(sh, "dotnet", "8") {
            Some(program) => program,
            None => tools::conda(sh, "dotnet", &["dotnet-sdk=8"])?.join("lib/dotnet/dotnet"),
        };
        Ok(Self { sh, program })
    }

    /// `target` is a solution or a project's folder, below mods/ror2. Warnings are errors.
    pub fn build(&self, target: &str) -> Result<()> {
        let options = [
            "--disable-build-servers",
            "--verbosity=quiet",
            "-clp:NoSummary",
        ];
        Ok(self.command("build", target).args(options).run()?)
    }

    pub fn check_format(&self) -> Result<()> {
        let options = ["--verify-no-changes", "--no-restore"];
        Ok(self
            .command("format", "Lootstone.sln")
            .args(options)
            .run()?)
    }

    fn command(&self, verb: &str, target: &str) -> Cmd<'a> {
        (self.sh.cmd(&self.program))
            .args([verb, &format!("mods/ror2/{target}")])
            .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
            .env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1")
            .env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false")
            .env("DOTNET_NOLOGO", "1")
            .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
    }
}

/// Where the build puts a project's assembly.
pub fn output(name: &str) -> PathBuf {
    project::root().join(format!("target/ror2/bin/{name}/debug/{name}.dll"))
}
