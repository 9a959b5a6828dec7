//! This module gives each part of a map its role, from the caller's choices or from its names.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};
use glam::Vec2;

use crate::sketch::{Kind, Label, Part, Sketch};
use crate::words::{Meaning, Words};
use crate::{Choices, Outline, Role, report};

pub struct Verdict<'a> {
    /// A part that is left out has no role.
    pub role: Option<Role>,
    /// This is the label that decides, if one does.
    pub label: Option<&'a Label>,
    pub basis: Basis,
}

/// A basis says how good the reason for a verdict is. The best comes first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Basis {
    Chosen,
    Sure,
    /// The part is an IntGrid value whose name says nothing.
    Value,
    /// The part is only named like terrain.
    Likely,
    /// The part is solid only if nothing else is.
    LastResort,
    /// The part is a floor that is seen from above.
    Overhead,
}

/// Returns a verdict for each of the sketch's parts.
pub fn judge<'a>(sketch: &'a Sketch, choices: &Choices) -> Result<Vec<Verdict<'a>>> {
    let chosen = index(sketch, choices)?;
    let mut verdicts: Vec<_> = sketch.parts.iter().map(guess).collect();
    drop_overhead_floors(sketch, &mut verdicts);
    drop_weaker_guesses(sketch, &mut verdicts, !choices.solid.is_empty());
    if !chosen.is_empty() {
        for (part, verdict) in sketch.parts.iter().zip(&mut verdicts) {
            choose(part, &chosen, verdict);
        }
    }
    Ok(verdicts)
}

type Chosen = HashMap<String, Option<Role>>;

fn index(sketch: &Sketch, choices: &Choices) -> Result<Chosen> {
    let known: HashSet<_> = sketch.names.iter().map(|name| name.to_lowercase()).collect();
    let mut chosen = Chosen::new();
    for (names, role) in [
        (&choices.solid, Some(Role::Solid)),
        (&choices.one_way, Some(Role::OneWay)),
        (&choices.ladder, Some(Role::Ladder)),
        (&choices.ignore, None),
    ] {
        for name in names {
            let key = name.trim().to_lowercase();
            ensure!(known.contains(&key), "nothing is named `{name}`. {}", report::names(sketch));
            let earlier = chosen.insert(key, role);
            ensure!(earlier.is_none_or(|other| other == role), "`{name}` is given two roles");
        }
    }
    Ok(chosen)
}

/// Applies the most specific choice that names a part.
fn choose<'a>(part: &'a Part, chosen: &Chosen, verdict: &mut Verdict<'a>) {
    let choice = |label: &'a Label| {
        label.names.iter().find_map(|name| Some((label, *chosen.get(&name.to_lowercase())?)))
    };
    let own = part.labels.iter().find_map(choice);
    let Some((label, role)) = own.or_else(|| part.layer.labels.iter().find_map(choice)) else {
        return;
    };
    // A layer that is chosen as solid keeps its ladders, its one-way platforms and its player.
    let keeps = [Meaning::Ladder, Meaning::OneWay, Meaning::Player, Meaning::Start];
    if own.is_some() || role != Some(Role::Solid) || find(&part.labels, &keeps).is_none() {
        *verdict = Verdict { role, label: Some(label), basis: Basis::Chosen };
    }
}

fn find<'a>(labels: &'a [Label], meanings: &[Meaning]) -> Option<&'a Label> {
    labels.iter().find(|label| meanings.contains(&label.meaning))
}

/// Judges a part alone. The first rule that finds a label decides.
fn guess(part: &Part) -> Verdict<'_> {
    use Meaning::*;
    let (own, layer) = (&part.labels[..], &part.layer.labels[..]);
    let verdict = |role, label, basis| Verdict { role, label, basis };
    if part.kind == Kind::AutoTile {
        return verdict(None, None, Basis::Sure);
    }
    // The nearest label of a layer that says anything hides those of its groups.
    let nearest = layer.iter().position(|label| label.meaning != Unknown);
    let layer = nearest.map_or(layer, |i| match layer[i].meaning {
        Wall | Floor | Terrain | Solid => &layer[i..],
        _ => &layer[i..=i],
    });
    let is_behind = find(layer, &[Background]).is_some() && find(layer, &[Solid]).is_none();
    let pictures: &[_] = if part.kind == Kind::Cell { &[Decoration] } else { &[] };
    let rules: [(&[Label], &[Meaning], Option<Role>); 12] = [
        (own, &[Player, Start], None),
        (own, &[Ladder], Some(Role::Ladder)),
        (own, &[OneWay], Some(Role::OneWay).filter(|_| !is_behind)),
        (layer, &[Ladder], Some(Role::Ladder)),
        (own, &[NotSolid], None),
        (layer, &[NotSolid], None),
        (layer, &[OneWay], Some(Role::OneWay)),
        (own, &[Solid], Some(Role::Solid)),
        (own, &[Passable, Background], None),
        (own, pictures, None),
        (layer, &[Solid], Some(Role::Solid)),
        (layer, &[Passable, Player, Start], None),
    ];
    for (labels, meanings, role) in rules {
        if let Some(label) = find(labels, meanings) {
            return verdict(role, Some(label), Basis::Sure);
        }
    }
    let terrain = [Wall, Floor, Terrain];
    let named = find(own, &terrain).or(find(layer, &terrain));
    let picture = find(layer, &[Background, Decoration]).or(find(own, &[Decoration]));
    let basis = match part.kind {
        Kind::TileShape if is_behind => Basis::LastResort,
        Kind::TileShape => Basis::Sure,
        _ if picture.is_some() => return verdict(None, picture, Basis::Sure),
        Kind::Cell if named.is_some() => Basis::Sure,
        Kind::Cell => Basis::Value,
        _ if named.is_some() => Basis::Likely,
        Kind::Object if own.is_empty() => Basis::LastResort,
        _ => return verdict(None, None, Basis::Sure),
    };
    verdict(Some(Role::Solid), named.filter(|_| part.kind != Kind::TileShape), basis)
}

/// Leaves out the floors if they seem to be seen from above.
///
/// They do if they cover three quarters of the map, or if the player starts inside them. In a map
/// with walls and no player, a quarter is enough.
fn drop_overhead_floors(sketch: &Sketch, verdicts: &mut [Verdict]) {
    let is_floor = |part: &Part, verdict: &Verdict| {
        let own = part.labels.first().filter(|_| part.kind == Kind::Cell);
        let is_named = [own, verdict.label].iter().flatten().any(|l| l.meaning == Meaning::Floor);
        is_named && part.middle.is_none()
    };
    let floors = || {
        let parts = sketch.parts.iter().zip(&*verdicts).filter(|(part, v)| is_floor(part, v));
        parts.filter_map(|(part, _)| match part.outline {
            Some(Outline::Box { center, half_size, .. }) => {
                Some((&part.places, Vec2::from(center), Vec2::from(half_size)))
            }
            _ => None,
        })
    };
    let area: f32 = floors().map(|(all, _, half)| all.len() as f32 * 4.0 * half.x * half.y).sum();
    let covers = |point: Vec2| {
        floors().any(|(places, center, half)| {
            places.iter().any(|place| (point - center - place).abs().cmple(half).all())
        })
    };
    let is_overhead = area > 0.75 * sketch.area
        || match start(sketch) {
            // A start that is only a point often lies on the ground, so the test is above it too.
            Some(start) => covers(start) && covers(start - Vec2::Y * sketch.tile_size / 2.0),
            None => area > 0.25 * sketch.area && sketch.parts.iter().any(|p| has(p, Meaning::Wall)),
        };
    for (part, verdict) in sketch.parts.iter().zip(verdicts) {
        if is_overhead && is_floor(part, verdict) {
            (verdict.role, verdict.basis) = (None, Basis::Overhead);
        }
    }
}

fn has(part: &Part, meaning: Meaning) -> bool {
    part.all_labels().any(|label| label.meaning == meaning)
}

/// Leaves out the weaker guesses where the map has a better account of what is solid.
fn drop_weaker_guesses(sketch: &Sketch, verdicts: &mut [Verdict], has_choice: bool) {
    let is_for_collision = |part: &Part| {
        part.kind == Kind::Cell || find(&part.layer.labels, &[Meaning::Solid]).is_some()
    };
    for basis in [Basis::Value, Basis::Likely, Basis::LastResort] {
        let better: Vec<_> = (sketch.parts.iter().zip(&*verdicts))
            .filter(|(part, v)| v.role == Some(Role::Solid) && part.outline.is_some())
            .filter(|(_, verdict)| verdict.basis < basis)
            .map(|(part, _)| part)
            .collect();
        let layers: HashSet<_> = better.iter().map(|part| &part.layer.name).collect();
        let has_collision_layer = better.iter().any(|part| is_for_collision(part));
        for (part, verdict) in sketch.parts.iter().zip(&mut *verdicts) {
            let shares_layer = || layers.contains(&part.layer.name);
            let is_dropped = verdict.basis == basis
                && match basis {
                    Basis::Value => has_collision_layer && !shares_layer(),
                    Basis::Likely => has_collision_layer || shares_layer(),
                    _ => has_choice || !better.is_empty(),
                };
            verdict.role = verdict.role.filter(|_| !is_dropped);
        }
    }
}

/// Returns the middle of the first object that is best named like the player.
pub fn start(sketch: &Sketch) -> Option<Vec2> {
    let rank = |part: &Part| {
        let lists = [&part.labels, &part.layer.labels];
        let mut tries = lists.into_iter().flat_map(|l| [(l, Meaning::Player), (l, Meaning::Start)]);
        tries.position(|(labels, meaning)| find(labels, &[meaning]).is_some())
    };
    let starts = sketch.parts.iter().filter_map(|part| Some((part.middle?, rank(part)?)));
    starts.min_by_key(|start| start.1).map(|start| start.0)
}

pub fn is_top_down(path: &Path, sketch: &Sketch, verdicts: &[Verdict]) -> bool {
    let file = path.file_stem().unwrap_or_default().to_string_lossy();
    let labels = sketch.labels.iter().filter_map(|label| label.names.first());
    let said = labels.filter(|name| !name.ends_with("=false")).map(String::as_str);
    let titles: Vec<_> = said.chain([&*file]).map(Words::new).collect();
    if titles.iter().any(|title| title.has("topdown overhead")) {
        return true;
    }
    if titles.iter().any(|title| title.has("platformer sidescroller sideview"))
        || verdicts.iter().any(|v| matches!(v.role, Some(Role::Ladder | Role::OneWay)))
    {
        return false;
    }
    let parts = || sketch.parts.iter().zip(verdicts);
    let has_only_walls = parts().all(|(part, v)| v.role.is_none() || has(part, Meaning::Wall));
    let has_open_floor = parts().any(|(part, v)| v.role.is_none() && has(part, Meaning::Floor));
    verdicts.iter().any(|v| v.basis == Basis::Overhead) || has_only_walls && has_open_floor
}
