//! Opens a fresh single-player world with the mod and some drops.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::folder;
use crate::native::{self, Platform};
use crate::{project, tools};

pub fn play(sh: &Shell) -> Result<()> {
    let client = match sh.var_os("LUANTI") {
        Some(program) => PathBuf::from(program),
        None => {
            tools::debian(sh, &["minetest", "libgl1-mesa-dri"])?;
            "/usr/games/minetest".into()
        }
    };
    let home = project::root().join("target/play");
    let (world, config) = (home.join("world"), home.join("client.conf"));
    let mods = world.join("worldmods");
    sh.remove_path(&home)?;
    for name in ["lootstone", "playground"] {
        copy_folder(sh, &folder().join(name), &mods.join(name))?;
    }
    let platform = Platform::this_machines()?;
    let native = sh.create_dir(mods.join("lootstone/native").join(platform.folder()))?;
    sh.copy_file(native::host_library(sh)?, native)?;
    sh.copy_file(mods.join("playground/client.conf"), &config)?;
    sh.copy_file(mods.join("playground/world.mt"), &world)?;
    Ok(cmd!(sh, "{client} --go --world {world} --config {config}").run()?)
}

fn copy_folder(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let path = entry?.into_path();
        let target = to.join(path.strip_prefix(from)?);
        if path.is_dir() {
            sh.create_dir(target)?;
        } else {
            sh.copy_file(&path, target)?;
        }
    }
    Ok(())
}
