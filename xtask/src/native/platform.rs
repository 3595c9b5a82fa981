//! The platforms that the packages support.

use std::env::consts::{ARCH, OS};

use anyhow::{Result, bail};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    WindowsX64,
    LinuxX64,
    LinuxArm64,
    MacArm64,
}

impl Platform {
    pub const ALL: [Self; 4] = [
        Self::WindowsX64,
        Self::LinuxX64,
        Self::LinuxArm64,
        Self::MacArm64,
    ];

    pub fn this_machines() -> Result<Self> {
        Ok(match (OS, ARCH) {
            ("windows", "x86_64") => Self::WindowsX64,
            ("linux", "x86_64") => Self::LinuxX64,
            ("linux", "aarch64") => Self::LinuxArm64,
            ("macos", "aarch64") => Self::MacArm64,
            _ => bail!("the mods load no library on {OS} {ARCH}"),
        })
    }

    /// Where a package that holds several libraries keeps this one.
    pub fn folder(self) -> &'static str {
        match self {
            Self::WindowsX64 => "windows-x64",
            Self::LinuxX64 => "linux-x64",
            Self::LinuxArm64 => "linux-arm64",
            Self::MacArm64 => "macos-arm64",
        }
    }

    pub fn file_name(self) -> &'static str {
        match self {
            Self::WindowsX64 => "lootstone_native.dll",
            Self::LinuxX64 | Self::LinuxArm64 => "liblootstone_native.so",
            Self::MacArm64 => "liblootstone_native.dylib",
        }
    }

    pub(super) fn triple(self) -> &'static str {
        match self {
            Self::WindowsX64 => "x86_64-pc-windows-gnu",
            Self::LinuxX64 => "x86_64-unknown-linux-gnu",
            Self::LinuxArm64 => "aarch64-unknown-linux-gnu",
            Self::MacArm64 => "aarch64-apple-darwin",
        }
    }
}
