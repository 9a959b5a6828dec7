//! The chunks of a GLB file. The `gltf` crate refuses a chunk of an unknown type, which the
//! specification tells a reader to skip.

use anyhow::{Context, Result, ensure};

/// The length of the file's header, in bytes.
const HEADER: usize = 12;

/// Returns the JSON chunk, and the binary chunk if there is one.
pub fn split(file: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let (version, length) = number(file, 4).zip(number(file, 8)).context("it has no header")?;
    ensure!(version == 2, "its container has version {version}");
    let mut rest = file.get(HEADER..length).context("its header gives another length")?;
    let chunks: Vec<_> = std::iter::from_fn(|| {
        let (kind, body) = (rest.get(4..8)?, rest.get(8..)?);
        let (data, next) = body.split_at_checked(number(rest, 0)?)?;
        rest = next;
        Some((kind, data))
    })
    .collect();
    ensure!(rest.len() < 8, "a chunk is longer than the file");
    let find = |wanted: &[u8]| chunks.iter().find(|(kind, _)| *kind == wanted).map(|chunk| chunk.1);
    Ok((find(b"JSON").context("it has no JSON chunk")?, find(b"BIN\0")))
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
