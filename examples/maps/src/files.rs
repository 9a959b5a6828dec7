//! This module finds the files that a map names and reads them as text.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::limits;

/// This wraps the caller's way to read a file.
#[derive(Clone, Copy)]
pub struct Files<'a>(pub &'a dyn Fn(&Path) -> io::Result<Vec<u8>>);

impl Files<'_> {
    /// Returns a file's text without its byte-order mark and its outer white space.
    pub fn text(self, path: &Path) -> Result<String> {
        let bytes = self.0(path)?;
        limits::check_file(bytes.len() as u64)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.trim().to_owned())
    }
}

/// Returns the path that `name` stands for when the file at `from` names it.
pub fn resolve(from: &Path, name: &str) -> PathBuf {
    path_clean::clean(from.parent().unwrap_or(from).join(name.replace('\\', "/")))
}
