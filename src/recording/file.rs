//! A recording as bytes: a signature, the format's version and the number of dimensions, and then one zlib
//! stream. That has the configs, the shapes and the ticks in postcard, each list after its length.

use std::sync::Arc;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::tick::Tick;
use crate::backend::Silhouette;
use crate::backend::recorded::HeldShape;
use crate::config::CharacterConfig;
use crate::error::{Check, Error, Named, invalid, optional, point, require, tick_length};
use crate::record::{Stored, Value};
use crate::tick::Tuning;

const SIGNATURE: &[u8; 8] = b"sealegs\0";
/// The present version. A new field of a record does not change it.
const VERSION: u8 = 1;
/// The most bytes that a recording has once it is unpacked. A mesh of ten million triangles fits.
const MAX_BYTES: usize = 256 << 20;
/// The most items in each list. A few bytes of a file could otherwise ask for a large one each.
const MAX_ITEMS: usize = 1 << 18;
/// The level of compression. A higher one saves a third, and holds up a game for far longer.
const QUICK: u8 = 1;

/// A file's contents.
#[derive(Debug)]
pub(crate) struct Recording {
    pub shapes: Vec<Arc<HeldShape>>,
    /// Each tick with its config. The keys of its shapes are their indices.
    pub ticks: Vec<(Arc<Tuning>, Tick)>,
}

impl Recording {
    pub fn to_bytes(&self, is_planar: bool) -> Result<Vec<u8>, Error> {
        let (mut tunings, mut ticks) = (Vec::new(), Vec::new());
        for run in self.ticks.chunk_by(|a, b| Arc::ptr_eq(&a.0, &b.0)) {
            ticks.extend(run.iter().map(|(_, tick)| (tunings.len(), Stored(tick))));
            tunings.push((&run[0].0.config, run[0].0.silhouette().copied()));
        }
        let configs = tunings.iter().map(|(config, it)| (Stored(*config), Stored(it)));
        let mut payload = put(Vec::new(), configs)?;
        payload = put(payload, self.shapes.iter().map(|it| Some(it.outline())))?;
        payload = put(payload, ticks.iter())?;
        let header = [VERSION, dimensions(is_planar)];
        Ok([SIGNATURE, &header[..], &compress_to_vec_zlib(&payload, QUICK)].concat())
    }

    pub fn from_bytes(bytes: &[u8], is_planar: bool) -> Result<Self, Error> {
        let payload = &mut &unpack(bytes, is_planar)?[..];
        let mut baked = 0;
        let tunings = take(
            payload,
            |(Stored(config), Stored(silhouette)): (
                Stored<CharacterConfig>,
                Stored<Option<Silhouette>>,
            )| {
                require(
                    silhouette.is_some() == is_planar,
                    silhouette,
                    "that of the file's dimension",
                )
                .and(silhouette.check())?;
                let tuning = Tuning::new(config, silhouette)?;
                baked += tuning.heap_size();
                if baked > MAX_BYTES { too_large() } else { Ok(Arc::new(tuning)) }
            },
        )
        .named("configs")?;
        let shapes = take(payload, |outline: Option<_>| {
            HeldShape::new(outline.ok_or_else(|| invalid(&None::<()>, &"a shape"))?, is_planar)
                .map(Arc::new)
        })
        .named("shapes")?;
        let ticks = take(payload, |(tuning, Stored(tick)): (usize, Stored<Tick>)| {
            let Tick { dt, state, modifiers, shift, sighting, .. } = &tick;
            tick_length(*dt)
                .and(state.check().named("state"))
                .and(modifiers.check().named("modifiers"))?;
            optional(shift, point).named("shift")?;
            sighting.check_file(|key| key < shapes.len())?;
            let tuning =
                tunings.get(tuning).ok_or_else(|| invalid(&tuning, &"one of the file's configs"));
            Ok((tuning.named("config")?.clone(), tick))
        })
        .named("ticks")?;
        require(payload.is_empty(), payload.len(), "0").named("spare_bytes")?;
        Ok(Self { shapes, ticks })
    }
}

fn dimensions(is_planar: bool) -> u8 {
    if is_planar { 2 } else { 3 }
}

fn too_large<T>() -> Result<T, Error> {
    Err(invalid(&format_args!("over {MAX_BYTES} bytes"), &"at most that, packed or unpacked"))
        .named("size")
}

fn check_count(count: usize) -> Check {
    require(
        count <= MAX_ITEMS,
        format_args!("a list of {count}"),
        format_args!("one of at most {MAX_ITEMS}"),
    )
}

/// Adds a list to `payload`.
fn put(
    payload: Vec<u8>,
    mut items: impl ExactSizeIterator<Item: Serialize>,
) -> Result<Vec<u8>, Error> {
    check_count(items.len())?;
    let failed = |error| invalid(&error, &"one that can be written");
    let payload = postcard::to_extend(&items.len(), payload).map_err(failed)?;
    items.try_fold(payload, |payload, item| {
        let payload = postcard::to_extend(&item, payload).map_err(failed)?;
        if payload.len() > MAX_BYTES { too_large() } else { Ok(payload) }
    })
}

/// Takes a list from the front of `payload`, and lets `check` make each item into what is kept.
fn take<T: DeserializeOwned, Kept>(
    payload: &mut &[u8],
    mut check: impl FnMut(T) -> Result<Kept, Error>,
) -> Result<Vec<Kept>, Error> {
    fn one<T: DeserializeOwned>(payload: &mut &[u8]) -> Result<T, Error> {
        let allowed = "whole, and one that needs no newer release of sealegs";
        let (item, rest) = postcard::take_from_bytes(payload)
            .map_err(|_| invalid(&format_args!("unreadable"), &allowed))?;
        *payload = rest;
        Ok(item)
    }
    let count: usize = one(payload)?;
    check_count(count)?;
    (0..count)
        .map(|index| one(payload).and_then(&mut check).named(format_args!("[{index}]")))
        .collect()
}

/// Checks the header, and returns the payload.
fn unpack(bytes: &[u8], is_planar: bool) -> Result<Vec<u8>, Error> {
    let Some([version, found, stream @ ..]) = bytes.strip_prefix(SIGNATURE) else {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SIGNATURE.len())]);
        return Err(invalid(&start, &"`sealegs` and a zero byte; this file is no recording"))
            .named("signature");
    };
    require(
        *version == VERSION,
        version,
        format_args!("{VERSION}; a higher one needs a newer release of sealegs"),
    )
    .named("format_version")?;
    let other = if is_planar { "sealegs::Replay" } else { "sealegs::dim2::Replay" };
    let wanted = dimensions(is_planar);
    require(*found == wanted, found, format_args!("{wanted}; `{other}` opens the other kind"))
        .named("dimensions")?;
    if stream.len() > MAX_BYTES {
        return too_large();
    }
    decompress_to_vec_zlib_with_limit(stream, MAX_BYTES).or_else(|error| match error.status {
        TINFLStatus::HasMoreOutput => too_large(),
        _ => Err(invalid(&format_args!("damaged or cut short"), &"as it was written"))
            .named("contents"),
    })
}
