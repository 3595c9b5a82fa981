//! Writes the zip files that are the packages.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;

pub fn compression() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_level(Some(9))
}

/// A package's files by name. The same files always give the same bytes.
#[derive(Default)]
pub struct Archive(BTreeMap<String, Vec<u8>>);

impl Archive {
    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.0.insert(name.to_owned(), bytes.into());
    }

    pub fn add_file(&mut self, name: &str, file: &Path) -> Result<()> {
        let bytes = fs::read(file).with_context(|| file.display().to_string())?;
        self.add(name, bytes);
        Ok(())
    }

    /// Adds everything below `folder`. `prefix` is empty, or ends in a slash.
    pub fn add_folder(&mut self, prefix: &str, folder: &Path) -> Result<()> {
        for entry in walkdir::WalkDir::new(folder) {
            let path = entry?.into_path();
            if path.is_file() {
                let name = path.strip_prefix(folder)?.to_string_lossy();
                self.add_file(&format!("{prefix}{}", name.replace('\\', "/")), &path)?;
            }
        }
        Ok(())
    }

    /// Writes the file, and returns its path.
    pub fn write(&self, path: PathBuf, most_bytes: u64) -> Result<PathBuf> {
        fs::create_dir_all(path.parent().context("a package needs a folder")?)?;
        let mut zip = zip::ZipWriter::new(File::create(&path)?);
        for (name, bytes) in &self.0 {
            zip.start_file(name, compression())?;
            zip.write_all(bytes)?;
        }
        let size = zip.finish()?.metadata()?.len();
        let name = path.file_name().unwrap_or_default().display();
        println!("{name}: {} kB", size / 1000);
        ensure!(
            size <= most_bytes,
            "{name} has {size} bytes, over the limit of {most_bytes}"
        );
        Ok(path)
    }
}
