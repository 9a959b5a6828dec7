//! A sketch lists everything in a map with its names, whatever the format and whether it is solid.

use std::{collections::BTreeSet, rc::Rc};

use anyhow::Result;
use glam::Vec2;

use crate::words::{self, Meaning};
use crate::{Outline, limits};

#[derive(Default)]
pub struct Sketch {
    pub parts: Vec<Part>,
    pub tile_size: f32,
    /// This is the area of the map's levels, in square pixels.
    pub area: f32,
    /// These are the map's own class and properties.
    pub labels: Vec<Label>,
    /// These are the names that a choice can use, including those of empty layers.
    pub names: BTreeSet<String>,
    /// These sentences go at the end of the report.
    pub notes: Vec<String>,
}

impl Sketch {
    pub fn add(&mut self, part: Part) -> Result<()> {
        limits::check(self.parts.len() as u64 + 1, limits::OBJECTS, "objects")?;
        self.declare(&part.labels);
        self.parts.push(part);
        Ok(())
    }

    pub fn add_layer(&mut self, name: &str, labels: Vec<Label>) -> Rc<Layer> {
        self.declare(&labels);
        Rc::new(Layer { name: name.to_owned(), labels })
    }

    pub fn declare(&mut self, labels: &[Label]) {
        self.names.extend(labels.iter().flat_map(|label| &label.names).cloned());
    }
}

pub struct Layer {
    pub name: String,
    /// The layer's own labels come before those of its groups.
    pub labels: Vec<Label>,
}

/// A part is one outline with all the places where it repeats in a layer.
pub struct Part {
    pub layer: Rc<Layer>,
    /// The most specific label comes first.
    pub labels: Vec<Label>,
    pub kind: Kind,
    /// A point has no outline.
    pub outline: Option<Outline>,
    pub places: Rc<[Vec2]>,
    /// This is the middle of an object or an entity. A tile in a grid has none.
    pub middle: Option<Vec2>,
}

impl Part {
    pub fn all_labels(&self) -> impl Iterator<Item = &Label> + Clone {
        self.labels.iter().chain(&self.layer.labels)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The part is a value of an IntGrid.
    Cell,
    /// The part is a collision shape in a tile.
    TileShape,
    /// The part is the whole of a tile that has no collision shapes.
    Tile,
    /// The part is a tile that LDtk's rules paint over an IntGrid.
    AutoTile,
    /// The part is an entity, or an object that is not a tile.
    Object,
}

/// A label is a name, a class or a property, with what it suggests.
#[derive(Clone)]
pub struct Label {
    /// A choice can use any of these. The report shows the first.
    pub names: Vec<String>,
    pub meaning: Meaning,
}

impl Label {
    /// Makes the label of a layer or an object.
    pub fn name(name: &str) -> Option<Self> {
        Self::new(name, words::of_name(name))
    }

    /// Makes the label of a class, a tag or an IntGrid value.
    pub fn class(name: &str) -> Option<Self> {
        Self::new(name, words::of_class(name))
    }

    /// Makes a label that only a choice can use, since a level called "Water" is not water.
    pub fn neutral(name: &str) -> Option<Self> {
        Self::new(name, Meaning::Unknown)
    }

    pub fn property(name: &str, value: &str) -> Self {
        let mut names = vec![format!("{name}={value}")];
        if !words::is_false(value) {
            names.push(name.to_owned());
        }
        Self { names, meaning: words::of_property(name, value) }
    }

    fn new(name: &str, meaning: Meaning) -> Option<Self> {
        let name = name.trim();
        (!name.is_empty()).then(|| Self { names: vec![name.to_owned()], meaning })
    }
}
