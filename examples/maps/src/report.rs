//! This module puts into sentences what is taken from a map and what is left out.

use std::collections::{BTreeMap, HashSet};

use crate::Role;
use crate::guess::{Basis, Verdict};
use crate::sketch::{Kind, Part, Sketch};

/// A list in a sentence has at most this many entries.
const LIST_LENGTH: usize = 40;

/// Describes the verdicts. `counts` has the number of shapes that each part gives.
pub fn sentences(sketch: &Sketch, verdicts: &[Verdict], counts: &[usize]) -> Vec<String> {
    let mut sentences = Vec::new();
    for (role, opening) in [
        (Some(Role::Solid), "Took as solid"),
        (Some(Role::OneWay), "Took as one-way"),
        (Some(Role::Ladder), "Took as ladder"),
        (None, "Left out"),
    ] {
        let mut groups = BTreeMap::<_, usize>::new();
        for ((part, verdict), &taken) in sketch.parts.iter().zip(verdicts).zip(counts) {
            let count = if role.is_some() { taken } else { part.places.len() };
            if verdict.role == role && part.outline.is_some() && count > 0 {
                let key = (&part.layer.name, noun(part), reason(part, verdict));
                *groups.entry(key).or_default() += count;
            }
        }
        let entries = groups.iter().map(|((layer, noun, reason), &count)| {
            let reason = reason.map(|name| format!(" marked `{name}`")).unwrap_or_default();
            format!("{}{reason} in `{layer}`", counted(count, noun))
        });
        if !groups.is_empty() {
            sentences.push(format!("{opening}: {}.", list(entries.collect())));
        }
    }
    let taken =
        sketch.parts.iter().zip(verdicts).zip(counts).filter(|((_, v), _)| v.role.is_some());
    let skipped: usize = taken.map(|((part, _), count)| part.places.len() - count).sum();
    if skipped > 0 {
        sentences.push(format!("Skipped {} without a size.", counted(skipped, "shape")));
    }
    if verdicts.iter().any(|verdict| verdict.basis == Basis::LastResort && verdict.role.is_some()) {
        sentences.push("No name in the map says what is solid, so this is a weak guess.".into());
    }
    sentences.extend(sketch.notes.iter().cloned());
    sentences
}

fn noun(part: &Part) -> &'static str {
    match part.kind {
        Kind::Cell => "cell",
        Kind::TileShape => "tile shape",
        Kind::Tile | Kind::AutoTile if part.middle.is_none() => "tile",
        _ => "object",
    }
}

/// Returns the name that tells a part from the rest of its layer.
fn reason<'a>(part: &'a Part, verdict: &Verdict<'a>) -> Option<&'a String> {
    let label = if part.kind == Kind::Cell { part.labels.first() } else { verdict.label };
    label?.names.first().filter(|name| **name != part.layer.name)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn list(mut entries: Vec<String>) -> String {
    if entries.len() > LIST_LENGTH {
        let rest = entries.split_off(LIST_LENGTH).len();
        entries.push(format!("and {rest} more"));
    }
    entries.join(", ")
}

/// Lists the names that a choice can use, with those of layers first.
pub fn names(sketch: &Sketch) -> String {
    let layers: HashSet<_> = sketch.parts.iter().map(|part| &part.layer.name).collect();
    let mut names: Vec<_> = sketch.names.iter().filter(|name| !name.contains('=')).collect();
    names.sort_by_key(|name| !layers.contains(name));
    if names.is_empty() {
        return "The map has no names.".into();
    }
    format!("The names are {}.", list(names.iter().map(|name| format!("`{name}`")).collect()))
}

pub fn nothing_solid(sketch: &Sketch, report: &[String]) -> String {
    if sketch.parts.is_empty() {
        return "nothing in it is solid, because it has no painted cells, tiles or objects".into();
    }
    format!(
        "nothing in it is solid: no IntGrid value, tile shape, name or property that is in use \
         marks anything so. {} Choose what is solid by its name. {}",
        report.join(" "),
        names(sketch)
    )
}
