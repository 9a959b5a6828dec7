//! This module loads a Tiled map, in XML or in JSON, through the `tiled` crate.
//!
//! That crate reads only XML and trusts the sizes in it. So each file first becomes a tree of
//! elements, which is checked and tidied, and the crate reads that tree as XML.

mod data;
mod element;
mod json;
mod layers;
mod tidy;

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::files::{self, Files};
use crate::{limits, sketch::Sketch};
use element::Element;

pub fn read(path: &Path, text: &str, files: Files) -> Result<Sketch> {
    let map = Source { path: path.to_owned(), tag: "map", depth: 0, is_read: false };
    let reader = Reader { files, map_text: text, sources: vec![map], failure: None };
    let mut loader = tiled::Loader::with_reader(reader);
    match loader.load_tmx_map("0") {
        Ok(map) => layers::sketch(&map),
        Err(error) => Err(loader.reader_mut().failure.take().unwrap_or_else(|| anyhow!("{error}"))),
    }
}

/// This serves the files to `tiled`, which knows each by its index in `sources`.
///
/// So a file has one name however it is reached, and a second request for it reveals a cycle.
struct Reader<'a> {
    files: Files<'a>,
    map_text: &'a str,
    sources: Vec<Source>,
    /// This keeps the causes of an error, which `tiled` would hide.
    failure: Option<anyhow::Error>,
}

#[derive(Clone)]
struct Source {
    path: PathBuf,
    /// This is the root element that the file must have.
    tag: &'static str,
    depth: usize,
    is_read: bool,
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, index: &Path) -> io::Result<Cursor<String>> {
        self.serve(index).map(Cursor::new).map_err(|error| {
            self.failure = Some(error);
            io::ErrorKind::InvalidData.into()
        })
    }
}

impl Reader<'_> {
    fn serve(&mut self, index: &Path) -> Result<String> {
        let index: usize = index.to_string_lossy().parse()?;
        let source = self.sources.get(index).context("it names an unknown file")?.clone();
        self.sources[index].is_read = true;
        if index == 0 {
            return self.convert(&source, self.map_text);
        }
        (self.files.text(&source.path))
            .and_then(|text| self.convert(&source, &text))
            .with_context(|| format!("cannot read the {} {}", source.tag, source.path.display()))
    }

    fn convert(&mut self, source: &Source, text: &str) -> Result<String> {
        ensure!(!source.is_read, "it refers to itself");
        limits::check_depth(source.depth)?;
        let mut root = match text.chars().next() {
            Some('{') => json::parse(text, source.tag)?,
            Some('<') => Element::parse(text)?,
            _ => bail!("it is neither XML nor JSON"),
        };
        ensure!(root.tag == source.tag, "it is a `{}`, not a Tiled {}", root.tag, source.tag);
        limits::check(data::count_cells(&root), limits::CELLS, "cells in its layers")?;
        tidy::tidy(&mut root, &mut |name, tag| self.register(source, name, tag))?;
        Ok(root.to_string())
    }

    fn register(&mut self, from: &Source, name: &str, tag: &'static str) -> usize {
        let path = files::resolve(&from.path, name);
        let known = self.sources.iter().position(|other| other.tag == tag && other.path == path);
        known.unwrap_or_else(|| {
            self.sources.push(Source { path, tag, depth: from.depth + 1, is_read: false });
            self.sources.len() - 1
        })
    }
}
