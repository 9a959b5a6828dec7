//! This module decodes the cells of a tile layer, and never more of them than the layer declares.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use crate::limits;

/// `tiled` stores cells in square blocks with this side.
const BLOCK: u64 = 16;
/// This flag turns a hexagonal tile. It can outlive a change of orientation.
const HEXAGONAL_FLAG: u32 = 1 << 28;

pub fn size(element: &Element) -> Result<[u32; 2]> {
    Ok([element.number("width")?, element.number("height")?])
}

fn has_chunks(data: &Element) -> bool {
    data.children.iter().any(|child| child.tag == "chunk")
}

fn is_blank(data: &Element) -> bool {
    data.children.is_empty() && data.text.trim().is_empty()
}

/// Counts the cells that an element's layers declare, in whole blocks.
pub fn count_cells(element: &Element) -> u64 {
    let is_whole = |child: &Element| child.tag == "data" && !has_chunks(child) && !is_blank(child);
    let grids = element.children.iter().filter(|child| is_whole(child)).count()
        + usize::from(element.tag == "chunk");
    let sides = size(element).unwrap_or_default();
    let [width, height] = sides.map(|side| u64::from(side).next_multiple_of(BLOCK));
    let own = width.saturating_mul(height).saturating_mul(grids as u64);
    element.children.iter().map(count_cells).fold(own, u64::saturating_add)
}

/// Rewrites a layer's `data` as chunks of plain Base64.
pub fn unpack(data: &mut Element, [width, height]: [u32; 2]) -> Result<()> {
    let encoding = data.take("encoding").unwrap_or_default();
    let compression = data.take("compression").unwrap_or_default();
    if !has_chunks(data) && !is_blank(data) {
        let mut chunk = std::mem::replace(data, Element::new("data"));
        chunk.tag = "chunk".into();
        for (key, value) in [("x", 0), ("y", 0), ("width", width), ("height", height)] {
            chunk.set(key, value);
        }
        data.children.push(chunk);
    }
    data.set("encoding", "base64");
    data.children.retain(|child| child.tag == "chunk");
    for chunk in &mut data.children {
        let size = size(chunk)?;
        for (key, side) in [("x", size[0]), ("y", size[1])] {
            let reach = u64::from(chunk.number::<i32>(key)?.unsigned_abs()) + u64::from(side);
            limits::check(reach, limits::REACH as u64, "cells from the origin to an edge")?;
        }
        let count = size[0] as usize * size[1] as usize;
        let cells = decode(chunk, &encoding, &compression, count)?;
        let amount = if cells.len() > count { "more" } else { "fewer" };
        ensure!(cells.len() == count, "it has {amount} cells than its {} by {}", size[0], size[1]);
        let bytes: Vec<_> = cells.iter().map(|id| (id & !HEXAGONAL_FLAG).to_le_bytes()).collect();
        chunk.text = BASE64_STANDARD.encode(bytes.as_flattened());
        chunk.children.clear();
    }
    Ok(())
}

/// Decodes at most one cell more than `count`, which is enough to tell that there are too many.
fn decode(chunk: &Element, encoding: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let id = |text: &str| text.parse().with_context(|| format!("`{text:.20}` is not a tile's id"));
    match encoding {
        "" => (chunk.children.iter().map(|tile| id(tile.get("gid").unwrap_or("0")))).collect(),
        "csv" => (chunk.text.split([',', '\n', '\r']).map(str::trim))
            .filter(|text| !text.is_empty())
            .take(count + 1)
            .map(id)
            .collect(),
        "base64" => {
            let text: String = chunk.text.split_ascii_whitespace().collect();
            let packed = BASE64_STANDARD.decode(text).context("its Base64 is not valid")?;
            let bytes = inflate(&packed, compression, 4 * (count as u64 + 1))
                .with_context(|| format!("its {compression} data cannot be unpacked"))?;
            Ok(bytes.as_chunks().0.iter().map(|&cell| u32::from_le_bytes(cell)).collect())
        }
        _ => bail!("the encoding `{encoding}` is unknown"),
    }
}

fn inflate(packed: &[u8], compression: &str, limit: u64) -> Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed)?),
        _ => bail!("the compression is unknown"),
    };
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
