//! Finding where a player will get stuck in a user's level, by walking routes across its navmesh.

use std::fmt;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Reason};

use crate::navmesh::Navmesh;
use crate::route::{Grounds, Style, Trouble, Walked};
use testbed::files::{Level, Units};
use testbed::judge::Judge;
use testbed::walker::Stumble;

/// The overlap that counts as a fault, in capsule radii. It is a millimetre for the default one.
const ALLOWED_OVERLAP: f32 = 1.0 / 300.0;
/// Troubles of one kind within this many capsule radii are listed as one place.
const SAME_PLACE: f32 = 4.0;
/// How many starts are tried for each route before the level is declared to have no room.
const TRIES: usize = 200;
/// How many routes keep their trails for the picture. More would hide the level.
const DRAWN_ROUTES: usize = 60;
/// How many faults have their recordings written.
const MOST_RECORDINGS: usize = 12;

/// A place where routes had one kind of trouble.
pub struct Spot {
    pub trouble: Trouble,
    pub feet: Vector,
    /// How many routes had it.
    pub routes: usize,
    /// Why the first of them was stuck, or its character with the recording of its fault.
    reason: Option<Reason>,
    pub witness: Option<CharacterController>,
    last_route: usize,
}

/// How many routes of one style were walked, and how many of them arrived.
#[derive(Default)]
struct Arrivals {
    walked: usize,
    arrived: usize,
}

pub struct Visit {
    pub level: Level,
    /// The units of the level's file, in which troubles are also located.
    pub units: Units,
    pub bounds: Aabb,
    pub drawn: Vec<Walked>,
    pub spots: Vec<Spot>,
    area: f32,
    hugging: Arrivals,
    middle: Arrivals,
    distance: f32,
    ticks: usize,
    air_ticks: usize,
    deepest: f64,
}

/// Walks `routes` routes along the walls, and a quarter as many down the middle.
pub fn visit(level: Level, config: &CharacterConfig, routes: usize, seed: u64) -> Result<Visit> {
    ensure!(config.max_walk_vel > 0.0, "routes cannot be walked with a `max_walk_vel` of 0");
    let total = routes + routes / 4;
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} routes, {eta} left")?;
    let progress = ProgressBar::new(total as u64).with_style(style);
    progress.set_message("Building the navmesh");
    progress.tick();

    let mut world = PhysicsWorld::new();
    let collider = world.colliders.insert(level.collider()?);
    world.step();
    let bounds = world.colliders[collider].compute_aabb();
    let navmesh = Navmesh::new(&level, &bounds, config)?;
    // Snapshots are single precision, and far from the origin that alone reads as an overlap.
    let rounding = bounds.mins.abs().max(bounds.maxs.abs()).max_element() * f32::EPSILON;
    let margin = f64::from(ALLOWED_OVERLAP * config.capsule_radius + rounding);
    let judge = &mut Judge::new(&world, config.capsule_radius, margin);
    let mut grounds = Grounds { world: &mut world, judge, config, margin };
    let (mut visit, mut rng) = (Visit::new(level, bounds, navmesh.area()), Rng::with_seed(seed));

    progress.set_message("Walking");
    progress.reset_eta();
    for index in progress.wrap_iter(0..total) {
        let style = match index {
            _ if index >= routes => Style::Middle,
            _ if rng.bool() => Style::HugLeft,
            _ => Style::HugRight,
        };
        let speed = config.max_walk_vel.max(if rng.bool() { config.max_run_vel } else { 0.0 });
        let mut tries = (0..TRIES).filter_map(|_| {
            grounds.walk(&navmesh.random_corridor(&mut rng)?, style, speed).transpose()
        });
        let no_room = || format!("the character finds no room to stand. {}", visit.level.advice());
        let walked = tries.next().with_context(no_room)??;
        visit.add(index, walked, SAME_PLACE * config.capsule_radius);
    }
    progress.finish_and_clear();
    visit.spots.sort_by_key(|spot| std::cmp::Reverse(spot.routes));
    Ok(Visit { deepest: grounds.judge.deepest, ..visit })
}

impl Visit {
    fn new(level: Level, bounds: Aabb, area: f32) -> Self {
        Self {
            level,
            units: Units::METRES,
            bounds,
            drawn: Vec::new(),
            spots: Vec::new(),
            area,
            hugging: Arrivals::default(),
            middle: Arrivals::default(),
            distance: 0.0,
            ticks: 0,
            air_ticks: 0,
            deepest: 0.0,
        }
    }

    /// Counts the route with this `index`. Its troubles join any like them within `same_place`.
    fn add(&mut self, index: usize, mut walked: Walked, same_place: f32) {
        let tally =
            if walked.style == Style::Middle { &mut self.middle } else { &mut self.hugging };
        tally.walked += 1;
        tally.arrived += usize::from(walked.has_arrived);
        let strides = walked.trail.windows(2).map(|two| two[0].position.distance(two[1].position));
        self.distance += strides.sum::<f32>();
        self.ticks += walked.trail.len() - 1;
        self.air_ticks += walked.trail.iter().filter(|now| !now.is_on_ground).count();
        for &(trouble, feet) in &walked.troubles {
            let is_same = |spot: &&mut Spot| {
                kind(spot.trouble) == kind(trouble) && spot.feet.distance(feet) < same_place
            };
            match self.spots.iter_mut().find(is_same) {
                Some(spot) => {
                    spot.routes += usize::from(spot.last_route != index);
                    spot.last_route = index;
                }
                None => {
                    let has_room = self.spots.iter().filter(|spot| spot.witness.is_some()).count()
                        < MOST_RECORDINGS;
                    let witness = walked
                        .witness
                        .take_if(|_| has_room && matches!(trouble, Trouble::Faulted(_)));
                    self.spots.push(Spot {
                        trouble,
                        feet,
                        routes: 1,
                        reason: walked.reason,
                        witness,
                        last_route: index,
                    });
                }
            }
        }
        if self.drawn.len() < DRAWN_ROUTES {
            self.drawn.push(walked);
        }
    }

    /// Says whether the controller kept its guarantees. A level's own traps are no failure.
    pub fn has_passed(&self) -> bool {
        self.spots.iter().all(|spot| !matches!(spot.trouble, Trouble::Faulted(_)))
    }
}

/// Returns the one word for a kind of trouble.
pub fn kind(trouble: Trouble) -> &'static str {
    match trouble {
        Trouble::Stuck => "stuck",
        Trouble::Stumbled(Stumble::Snag(_)) => "snag",
        Trouble::Stumbled(Stumble::Lurch(_)) => "lurch",
        Trouble::Fell | Trouble::Stumbled(Stumble::LeftGround) => "fall",
        Trouble::Dropped => "drop",
        Trouble::Faulted(_) => "FAIL",
    }
}

impl fmt::Display for Visit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (size, count) = (self.level.size(), self.level.triangles.len());
        let Self { hugging, middle, area, .. } = self;
        writeln!(f, "{count} triangles, {size}, with {area:.0} m² to walk on")?;
        writeln!(
            f,
            "{} of {} routes along the walls arrived, and {} of {} down the middle",
            hugging.arrived, hugging.walked, middle.arrived, middle.walked
        )?;
        let (kilometres, Self { ticks, air_ticks, .. }) = (self.distance / 1e3, self);
        writeln!(
            f,
            "They went {kilometres:.1} km in {ticks} ticks, of which {air_ticks} were in the air"
        )?;
        for (number, spot) in (1..).zip(&self.spots) {
            let [x, y, z] = spot.feet.to_array();
            let (kind, routes) = (kind(spot.trouble), spot.routes);
            write!(f, "{number:>3}. {kind:<5} at ({x:.2}, {y:.2}, {z:.2})")?;
            if self.units != Units::METRES {
                let [x, y, z] = self.units.revert(spot.feet).to_array();
                write!(f, ", or ({x:.2}, {y:.2}, {z:.2}) in the file")?;
            }
            write!(f, ", on {routes} of the routes: it ")?;
            match spot.trouble {
                Trouble::Stuck => {
                    writeln!(
                        f,
                        "could get no farther.{}",
                        spot.reason.map(|it| format!(" {it}")).unwrap_or_default()
                    )
                }
                Trouble::Fell => writeln!(f, "fell off its route"),
                Trouble::Dropped => writeln!(f, "left the ground, over a drop or a steep slope"),
                Trouble::Stumbled(stumble) => writeln!(f, "{stumble}"),
                Trouble::Faulted(fault) => writeln!(f, "{fault}"),
            }?;
        }
        let verdict = if self.has_passed() { "ok: none passed through a triangle" } else { "FAIL" };
        write!(f, "{verdict}; deepest overlap {:.3} mm", self.deepest * 1e3)
    }
}
