//! The testbed's file readers and its safety judge, and the rules
//! for the layout of the source.

mod configs;
mod doubts;
mod gltf_levels;
mod judging;
mod layers;
mod levels;

use std::path::{Path, PathBuf};

/// Writes a scratch file. Each test uses names of its own.
fn file(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, contents).unwrap();
    path
}

/// The same text as Windows and its editors save it.
fn as_saved(text: &str) -> [Vec<u8>; 3] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.into(), windows.into(), wide]
}

#[track_caller]
fn fails_with<T: std::fmt::Debug>(result: anyhow::Result<T>, words: &[&str]) {
    let message = format!("{:#}", result.unwrap_err());
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn the_readme_shows_the_quickstart_as_it_is() {
    let (_, code) =
        include_str!("../../examples/quickstart.rs").split_once("use rapier3d").unwrap();
    assert!(include_str!("../../README.md").contains(code));
}
