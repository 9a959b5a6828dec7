//! A navigation mesh for the configured capsule, built by `rerecast`, and the routes across it.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use pathfinding::prelude::{astar, bfs_reach};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, Contour, ContourSet, HeightfieldBuilder, TriMesh,
};
use sealegs::CharacterConfig;
use sealegs::rapier3d::glamx::{UVec3, Vec3Swizzles};
use sealegs::rapier3d::prelude::{Aabb, Vector};

use testbed::files::Level;

/// The voxels across one padded radius. With fewer, doorways that the capsule fits would close.
const CELLS_PER_RADIUS: f32 = 4.0;
/// The voxels up one padded radius. With fewer, stairs near the step height would be left out.
const LAYERS_PER_RADIUS: f32 = 16.0;
/// The most columns of voxels, which take about 100 bytes each. A wider level gets wider voxels.
const MAX_COLUMNS: f32 = 16e6;
/// The most voxels along any axis, which Recast counts in 16 bits.
const MAX_SPAN: f32 = 60_000.0;
/// Islands of fewer voxels than this, such as the tops of posts, are dropped.
const MIN_ISLAND: u16 = 64;
/// Regions of fewer voxels than this are merged with their neighbours.
const MIN_REGION: u16 = 1600;
/// How far a polygon's edge may stray from the voxels' outline, in voxels.
const EDGE_ERROR: f32 = 1.1;
/// The longest edge of the outline, in voxels.
const MAX_EDGE: u16 = 48;
/// Two edges over the same ground are one if their heights differ by at most this many voxels.
const SAME_HEIGHT: f32 = 4.0;

/// One edge between two polygons, as its left and right ends for someone who crosses it.
pub type Portal = [Vector; 2];

struct Polygon {
    corners: [Vector; 3],
    /// The polygon across each edge that has one, and that edge.
    links: Vec<(usize, Portal)>,
    /// The area of this polygon and of all those before it.
    total_area: f32,
}

pub struct Navmesh {
    polygons: Vec<Polygon>,
}

/// The edges to cross between two points.
pub struct Corridor {
    pub start: Vector,
    pub portals: Vec<Portal>,
    pub goal: Vector,
}

impl Navmesh {
    pub fn new(level: &Level, bounds: &Aabb, config: &CharacterConfig) -> Result<Self> {
        // The winding tells floors from the tops of ceilings, in a file that has it right.
        for is_flipped in [false, true] {
            let mesh =
                build(level, bounds, config, is_flipped).context("cannot build a navmesh")?;
            let polygons = link(triangulate(&mesh), &mesh);
            if !polygons.is_empty() {
                return Ok(Self { polygons });
            }
        }
        anyhow::bail!("the character finds no room on any floor. {}", level.advice())
    }

    pub fn area(&self) -> f32 {
        self.polygons.last().map_or(0.0, |last| last.total_area)
    }

    /// Finds the way between two random points that are connected. The first is drawn by area.
    pub fn random_corridor(&self, rng: &mut Rng) -> Option<Corridor> {
        let drawn = rng.f32() * self.area();
        let first = self.polygons.partition_point(|polygon| polygon.total_area < drawn);
        let neighbours = |&index: &usize| self.polygons[index].links.iter().map(|link| link.0);
        let last = rng.choice(bfs_reach(first, neighbours).collect::<Vec<_>>())?;
        let [start, goal] = [first, last].map(|index| self.polygons[index].random_point(rng));

        let millimetres = |a: usize, b: usize| {
            (1e3 * self.polygons[a].center().distance(self.polygons[b].center())) as u64
        };
        let next = |&from: &usize| neighbours(&from).map(move |to| (to, millimetres(from, to)));
        let (path, _) = astar(&first, next, |&at| millimetres(at, last), |&at| at == last)?;
        let portal = |pair: &[usize]| {
            Some(self.polygons[pair[0]].links.iter().find(|link| link.0 == pair[1])?.1)
        };
        Some(Corridor { start, portals: path.windows(2).map(portal).collect::<Option<_>>()?, goal })
    }
}

impl Polygon {
    fn center(&self) -> Vector {
        self.corners.iter().sum::<Vector>() / 3.0
    }

    fn random_point(&self, rng: &mut Rng) -> Vector {
        self.center().lerp(self.corners[rng.usize(..3)], 0.8 * rng.f32())
    }
}

fn build(
    level: &Level,
    bounds: &Aabb,
    config: &CharacterConfig,
    is_flipped: bool,
) -> Result<ContourSet> {
    let radius = config.capsule_radius + config.skin;
    let (height, size) = (2.0 * (config.capsule_half_height + radius), bounds.extents());
    let cell_size = (radius / CELLS_PER_RADIUS)
        .max((size.x * size.z / MAX_COLUMNS).sqrt())
        .max(size.x.max(size.z) / MAX_SPAN);
    // Recast counts a capsule's height in 8 bits.
    let cell_height =
        (radius / LAYERS_PER_RADIUS).max((size.y + 2.0 * height) / MAX_SPAN).max(height / 250.0);
    ensure!(
        cell_size <= 4.0 * radius,
        "the level is too wide for so small a capsule. {}",
        level.advice()
    );
    // Heights are rounded up to whole voxels, so each limit is tightened by one.
    let headroom = (height / cell_height).ceil() as u16 + 1;
    let climb = ((config.step_height / cell_height).floor() as u16).saturating_sub(1);

    let order = if is_flipped { UVec3::new(0, 2, 1) } else { UVec3::new(0, 1, 2) };
    let mut triangles = TriMesh {
        vertices: level.triangles.as_flattened().iter().map(|&corner| corner.into()).collect(),
        indices: (0..level.triangles.len() as u32).map(|index| order + 3 * index).collect(),
        area_types: vec![AreaType::NOT_WALKABLE; level.triangles.len()],
    };
    triangles.mark_walkable_triangles(config.slope_max_angle);
    let aabb = Aabb3d {
        min: bounds.mins - cell_size,
        max: bounds.maxs + Vector::new(cell_size, height, cell_size),
    };
    let mut voxels = HeightfieldBuilder { aabb, cell_size, cell_height }.build()?;
    // Recast's filter for low obstacles is left out, since it calls any low, steep face walkable.
    voxels.rasterize_triangles(&triangles, 1)?;
    voxels.filter_ledge_spans(headroom, climb);
    voxels.filter_walkable_low_height_spans(headroom);
    let mut floors = voxels.into_compact(headroom, climb)?;
    floors.erode_walkable_area((radius / cell_size).ceil() as u16);
    floors.build_distance_field();
    floors.build_regions(0, MIN_ISLAND, MIN_REGION)?;
    Ok(floors.build_contours(EDGE_ERROR, MAX_EDGE, BuildContoursFlags::default()))
}

/// Cuts each region into triangles, in voxels, which are wound anticlockwise from above. The
/// polygon builder of `rerecast` is not used, since it refuses a level in which a region has a
/// hole.
fn triangulate(outlines: &ContourSet) -> Vec<[Vector; 3]> {
    let points = |contour: &Contour| contour.vertices.iter().map(|v| v.0.as_vec3()).collect();
    let mut regions = BTreeMap::<_, Vec<Vec<Vector>>>::new();
    for contour in outlines.contours.iter().filter(|contour| contour.vertices.len() >= 3) {
        regions.entry(contour.region.bits()).or_default().push(points(contour));
    }
    let mut triangles = Vec::new();
    for mut rings in regions.into_values() {
        // The outer ring is the largest, and comes before the holes.
        rings.sort_by(|a, b| signed_area(b).abs().total_cmp(&signed_area(a).abs()));
        let holes: Vec<usize> =
            (1..rings.len()).map(|i| rings[..i].iter().map(Vec::len).sum()).collect();
        let (points, mut indices) = (rings.concat(), Vec::new());
        let flat = points.iter().map(|point| point.xz().as_dvec2().to_array());
        earcut::Earcut::new().earcut(flat, &holes, &mut indices);
        triangles.extend(indices.as_chunks().0.iter().map(|&[a, b, c]: &[usize; 3]| {
            let corners = [points[a], points[b], points[c]];
            if signed_area(&corners) > 0.0 { corners } else { [points[a], points[c], points[b]] }
        }));
    }
    triangles
}

/// Returns the area inside `ring` as seen from above, which is positive if it runs anticlockwise.
fn signed_area(ring: &[Vector]) -> f32 {
    ring.windows(2).map(|edge| 0.5 * (edge[0] - ring[0]).cross(edge[1] - ring[0]).y).sum()
}

/// Joins the `triangles` across the edges that they share, and converts them from voxels.
fn link(triangles: Vec<[Vector; 3]>, grid: &ContourSet) -> Vec<Polygon> {
    let edges = |[a, b, c]: [Vector; 3]| [[a, b], [b, c], [c, a]];
    let key = |ends: Portal| ends.map(|end| end.xz().as_ivec2());
    let mut owners = HashMap::<_, Vec<(usize, Portal)>>::new();
    for (index, corners) in triangles.iter().enumerate() {
        edges(*corners)
            .into_iter()
            .for_each(|edge| owners.entry(key(edge)).or_default().push((index, edge)));
    }
    let scale = Vector::new(grid.cell_size, grid.cell_height, grid.cell_size);
    let (place, mut total_area) = (|voxel: Vector| grid.aabb.min + voxel * scale, 0.0);
    let across = |[a, b]: Portal| {
        let is_level = |[c, d]: &Portal| (c.y - b.y).abs().max((d.y - a.y).abs()) <= SAME_HEIGHT;
        let (index, portal) = owners.get(&key([b, a]))?.iter().find(|owner| is_level(&owner.1))?;
        Some((*index, portal.map(place)))
    };
    let polygons = triangles.iter().map(|&corners| {
        total_area += signed_area(&corners.map(place));
        let links = edges(corners).into_iter().filter_map(across).collect();
        Polygon { corners: corners.map(place), links, total_area }
    });
    polygons.collect()
}
