//! Judging one tick against a map's own outlines. It works in `f64`, and shares no geometry with the
//! controller.

use std::collections::HashMap;

use maps::{Map, Role};
use sealegs::dim2::{CharacterConfig, Mode, MovementInput, Snapshot};
use sealegs::rapier2d::glamx::DVec2;

use super::scene::corners;

type Edge = [DVec2; 2];

/// The side of a cell of the grid that finds edges, in tiles.
const CELL: f64 = 4.0;
/// The deepest overlap that passes, in tiles. It is a millimetre if a tile is a metre.
const OVERLAP: f64 = 1.0e-3;
/// The radius of a box's corners, as the manual gives it, in parts of its shorter side.
const CORNER: f64 = 1.0 / 32.0;
/// The longest that a character may hang still in the air, and that it may climb over a ledge, in seconds.
const LONGEST_HANG: f32 = 0.4;
const LONGEST_CLIMB: f32 = 3.0;
/// A walk must not be held back if it has this much room ahead, in tiles.
const ROOM: f64 = 0.04;
/// The most ticks in a row for which a walk may be held back by nothing.
const LONGEST_SNAG: u32 = 5;

/// The fixed outlines of a map, by the cells that they touch.
pub struct Terrain {
    tile: f64,
    is_top_down: bool,
    solids: Vec<Vec<DVec2>>,
    cells: HashMap<[i64; 2], Cell>,
}

/// A cell's edges, with whether they are solid from every side, and the indices of its closed solids.
type Cell = (Vec<(Edge, bool)>, Vec<usize>);

/// A rectangle with these half extents, grown by a radius.
#[derive(Clone, Copy)]
struct Figure {
    center: DVec2,
    half: DVec2,
    radius: f64,
}

impl Figure {
    /// Returns the room that the character needs to pass untouched, less `slack` all round. That is a
    /// capsule with its skin, or a box with sharp corners.
    fn outer(now: &Snapshot, config: &CharacterConfig, slack: f64) -> Self {
        let (center, half) = (now.position.as_dvec2(), now.half_size.as_dvec2());
        let round = f64::from(config.capsule_radius);
        match config.box_size {
            Some(_) => Self { center, half: half - slack, radius: 0.0 },
            None => {
                Self { center, half: half - round, radius: round + f64::from(config.skin) - slack }
            }
        }
    }

    /// Returns what must overlap nothing. That is a bare capsule, or a box with its corners rounded.
    fn inner(now: &Snapshot, config: &CharacterConfig) -> Self {
        let corner = config.box_size.map(|size| CORNER * f64::from(size.min_element()));
        let radius = corner.unwrap_or(config.capsule_radius.into());
        Self { center: now.position.as_dvec2(), half: now.half_size.as_dvec2() - radius, radius }
    }

    fn gap_to(&self, [a, b]: Edge) -> f64 {
        let [a, b] = [a - self.center, b - self.center];
        let to_point = |point: DVec2| (point.abs() - self.half).max(DVec2::ZERO).length();
        let signs = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
        let own = signs.map(|sign| self.half * DVec2::from(sign));
        let is_cut = cross([a, b], [own[0], own[2]]) || cross([a, b], [own[1], own[3]]);
        let to_edge = |at: DVec2| {
            at.distance(a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
        };
        let least =
            own.map(to_edge).into_iter().chain([a, b].map(to_point)).fold(f64::MAX, f64::min);
        (if is_cut { 0.0 } else { least }) - self.radius
    }
}

fn cross([a, b]: Edge, [c, d]: Edge) -> bool {
    let parts = |from: DVec2, to: DVec2, [p, q]: Edge| {
        (to - from).perp_dot(p - from) * (to - from).perp_dot(q - from) < 0.0
    };
    parts(a, b, [c, d]) && parts(c, d, [a, b])
}

fn edges(points: &[DVec2], is_closed: bool) -> impl Iterator<Item = Edge> {
    let count = points.len() - usize::from(!is_closed);
    (0..count).map(|at| [points[at], points[(at + 1) % points.len()]]).filter(|[a, b]| a != b)
}

impl Terrain {
    pub fn new(map: &Map) -> Self {
        let (tile, is_top_down) = (map.tile_size.into(), map.is_top_down);
        let mut all = Self { tile, is_top_down, solids: Vec::new(), cells: HashMap::new() };
        for shape in map.shapes.iter().filter(|shape| shape.role != Role::Ladder) {
            let (points, is_closed) = corners(&shape.outline);
            let (points, is_solid): (Vec<_>, _) =
                (points.iter().map(|point| point.as_dvec2()).collect(), shape.role == Role::Solid);
            for edge in edges(&points, is_closed) {
                for cell in all.cells_around(&edge) {
                    all.cells.entry(cell).or_default().0.push((edge, is_solid));
                }
            }
            if is_closed && is_solid {
                for cell in all.cells_around(&points) {
                    all.cells.entry(cell).or_default().1.push(all.solids.len());
                }
                all.solids.push(points);
            }
        }
        all
    }

    /// Lists the cells of the box around `points`.
    fn cells_around(&self, points: &[DVec2]) -> impl Iterator<Item = [i64; 2]> + use<> {
        let corner = |pick: fn(DVec2, DVec2) -> DVec2| {
            let corner = points.iter().copied().reduce(pick).unwrap_or_default();
            (corner / (CELL * self.tile)).floor().to_array().map(|part| part as i64)
        };
        let (low, high) = (corner(DVec2::min), corner(DVec2::max));
        (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |y| [x, y]))
    }

    fn edges_near(&self, figure: &Figure) -> impl Iterator<Item = (Edge, bool)> {
        let reach = figure.half + figure.radius + self.tile;
        let cells = self.cells_around(&[figure.center - reach, figure.center + reach]);
        cells.filter_map(|cell| self.cells.get(&cell)).flat_map(|cell| cell.0.iter().copied())
    }

    /// Returns the least gap between `figure` and a solid edge.
    fn gap(&self, figure: &Figure) -> f64 {
        let near = self.edges_near(figure).filter(|&(_, is_solid)| is_solid);
        near.map(|(edge, _)| figure.gap_to(edge)).fold(self.tile, f64::min)
    }

    /// Says whether `figure` touches no edge at any point of a move by `way`, which is under a tile.
    fn is_clear(&self, figure: &Figure, way: DVec2) -> bool {
        let swept = |[a, b]: Edge| [[a, b], [a, a - way], [b, b - way], [a - way, b - way]];
        self.edges_near(figure)
            .flat_map(|(edge, _)| swept(edge))
            .all(|edge| figure.gap_to(edge) > 0.0)
    }

    pub fn is_inside(&self, point: DVec2) -> bool {
        let cells = self.cells_around(&[point]).filter_map(|cell| self.cells.get(&cell));
        cells.flat_map(|cell| &cell.1).any(|&solid| {
            let is_crossed = |[a, b]: &Edge| {
                (a.y > point.y) != (b.y > point.y)
                    && point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y)
            };
            edges(&self.solids[solid], true).filter(is_crossed).count() % 2 == 1
        })
    }

    /// Says whether a level edge lies under the middle of the foot of `figure`.
    fn has_level_floor(&self, figure: &Figure) -> bool {
        let foot = figure.center + DVec2::Y * (figure.half.y + figure.radius);
        let is_floor = |[a, b]: Edge| {
            a.y == b.y
                && (a.y - foot.y).abs() < OVERLAP * self.tile
                && (a.x.min(b.x)..=a.x.max(b.x)).contains(&foot.x)
        };
        self.is_top_down || self.edges_near(figure).any(|(edge, _)| is_floor(edge))
    }
}

/// One tick, as a judge sees it.
#[derive(Clone, Copy)]
pub struct Tick {
    pub before: Snapshot,
    pub after: Snapshot,
    pub input: MovementInput,
    pub dt: f32,
    /// Whether nothing but its given velocity should have moved the character.
    pub is_steady: bool,
}

/// What the judges remember of one character.
#[derive(Default)]
pub struct Judge {
    still_time: f32,
    climb_time: f32,
    snags: u32,
    /// The number of ticks whose progress has been judged.
    pub judged: usize,
}

impl Judge {
    /// Returns the name of the judge that `tick` fails, and why, if it fails one.
    pub fn inspect(
        &mut self,
        terrain: &Terrain,
        config: &CharacterConfig,
        tick: &Tick,
    ) -> Result<(), String> {
        safety(terrain, config, tick).map_err(|why| format!("Safety: {why}"))?;
        self.progress(terrain, config, tick).map_err(|why| format!("Progress: {why}"))?;
        let Tick { before, after, input, dt, .. } = tick;
        let is_still = after.mode == Mode::Air && before.position == after.position;
        self.still_time = if is_still { self.still_time + dt } else { 0.0 };
        self.climb_time = if matches!(after.mode, Mode::LedgeClimb | Mode::Mantle | Mode::Vault) {
            self.climb_time + dt
        } else {
            0.0
        };
        match after.mode {
            _ if self.still_time > LONGEST_HANG => Err("Way out: it hangs in the air".into()),
            _ if self.climb_time > LONGEST_CLIMB => Err("Holds: a climb does not end".into()),
            Mode::Ladder | Mode::LedgeHang if !input.grab => {
                Err("Holds: a hold outlasts its button".into())
            }
            _ => Ok(()),
        }
    }

    fn progress(
        &mut self,
        terrain: &Terrain,
        config: &CharacterConfig,
        tick: &Tick,
    ) -> Result<(), String> {
        let walks = tick.is_steady
            && tick.before.is_on_ground
            && tick.before.half_size == tick.after.half_size;
        let Some(velocity) = tick.input.velocity.filter(|it| walks && it.length() > 0.0) else {
            self.snags = 0;
            return Ok(());
        };
        // A floor that it rests on is not in its way, so the figure is a little small.
        let start = Figure::outer(&tick.before, config, 0.1 * OVERLAP * terrain.tile);
        let wanted = (velocity * tick.dt).as_dvec2();
        let moved = (tick.after.position - tick.before.position).as_dvec2();
        let ahead = |way: DVec2| Figure { center: start.center + way, ..start };
        let is_clear = |way| terrain.is_clear(&start, way);
        let path = [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| wanted * part);
        // The slope on which a tick starts sets its pace, even at that slope's very foot.
        let is_level = terrain.is_top_down || tick.before.stand_normal.x.abs() < 1.0e-3;
        if is_level
            && is_clear(wanted)
            && path.iter().all(|&way| terrain.has_level_floor(&ahead(way)))
        {
            self.judged += 1;
            if !tick.after.is_on_ground || moved.distance(wanted) > OVERLAP * terrain.tile {
                return Err(format!("on a clear floor it moves by {moved:.3} for {wanted:.3}"));
            }
        }
        let has_room = is_clear(wanted) && is_clear(wanted.normalize() * ROOM * terrain.tile);
        self.snags =
            if has_room && moved.length() < 0.1 * wanted.length() { self.snags + 1 } else { 0 };
        if self.snags > LONGEST_SNAG { Err("it is held back by nothing".into()) } else { Ok(()) }
    }
}

fn safety(
    terrain: &Terrain,
    config: &CharacterConfig,
    Tick { before, after, .. }: &Tick,
) -> Result<(), String> {
    if !(after.position + after.linear_velocity).is_finite() {
        return Err("a value is not finite".into());
    }
    let (figure, from) = (Figure::inner(after, config), before.position.as_dvec2());
    let is_crossed = |(edge, is_solid)| is_solid && cross(edge, [from, figure.center]);
    if terrain.is_inside(figure.center) || terrain.edges_near(&figure).any(is_crossed) {
        return Err("it has passed into or through a solid".into());
    }
    match -terrain.gap(&figure) {
        depth if depth > OVERLAP * terrain.tile && !after.is_crushed => {
            Err(format!("it overlaps a solid by {depth:.3}"))
        }
        _ => Ok(()),
    }
}
