//! Box3D's mover, in the loop that it is made for: collide, solve the planes, cast, and repeat.
//! As in its sample, the capsule floats on a "pogo" spring that a ray measures. There is no step
//! or slope limit.

use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::null_mut;

use boxddd_sys::ffi::*;
use sealegs::rapier3d::prelude::{Pose, Vector};

use testbed::speed::race::{Contestant, Entry};
use testbed::speed::scenes::{CRATE_DENSITY, CRATE_HALF, DT, HALF_HEIGHT, Part, RADIUS, Scene};

use crate::pogo::{self, HOVER, ITERATIONS, SETTLED};

pub const BOX3D: Entry = ("Box3D", |scene| Box::new(Box3d::new(scene)));

/// The collision category of the movers' bodies. The ray to the ground passes through them.
const MOVERS: u64 = 2;

struct Mover {
    position: Vector,
    /// The vertical velocity: the fall's in the air, and the spring's on the ground.
    rising: f32,
    is_grounded: bool,
    /// Its kinematic body and that body's shape, if the scene has those.
    body: Option<(b3BodyId, b3ShapeId)>,
}

/// What the callbacks of one mover are given.
struct Sight {
    own: Option<b3ShapeId>,
    planes: Vec<b3CollisionPlane>,
}

struct Box3d {
    world: b3WorldId,
    movers: Vec<Mover>,
    sight: Sight,
}

fn to_box3d(v: Vector) -> b3Vec3 {
    b3Vec3 { x: v.x, y: v.y, z: v.z }
}

fn from_box3d(v: b3Vec3) -> Vector {
    Vector::new(v.x, v.y, v.z)
}

fn capsule(hover: f32) -> b3Capsule {
    let [center1, center2] =
        [hover - HALF_HEIGHT, HALF_HEIGHT].map(|end| to_box3d(Vector::Y * end));
    b3Capsule { center1, center2, radius: RADIUS }
}

unsafe extern "C" fn is_other(shape: b3ShapeId, sight: *mut c_void) -> bool {
    // SAFETY: Box3D passes the `Sight` that it was given.
    unsafe { (*sight.cast::<Sight>()).own.is_none_or(|own| own.index1 != shape.index1) }
}

unsafe extern "C" fn collect(
    shape: b3ShapeId,
    results: *const b3PlaneResult,
    count: c_int,
    sight: *mut c_void,
) -> bool {
    // SAFETY: Box3D passes `count` results, and the `Sight` that it was given.
    let (results, planes) = unsafe {
        let count = if is_other(shape, sight) { count as usize } else { 0 };
        (std::slice::from_raw_parts(results, count), &mut (*sight.cast::<Sight>()).planes)
    };
    let rigid = |result: &b3PlaneResult| b3CollisionPlane {
        plane: result.plane,
        pushLimit: f32::MAX,
        push: 0.0,
        clipVelocity: true,
    };
    planes.extend(results.iter().map(rigid));
    true
}

impl Mover {
    /// Looks for the ground, and returns the velocity that it and gravity give.
    unsafe fn ride_pogo(&mut self, world: b3WorldId, filter: b3QueryFilter) -> Vector {
        let (from, rest) = (self.position - Vector::Y * (HALF_HEIGHT - HOVER), RADIUS + HOVER);
        let (length, filter) = (rest + RADIUS, b3QueryFilter { maskBits: !MOVERS, ..filter });
        // SAFETY: the world is alive, and a hit's shape is in it.
        let (hit, ground) = unsafe {
            let hit = b3World_CastRayClosest(
                world,
                to_box3d(from),
                to_box3d(Vector::Y * -length),
                filter,
            );
            (
                hit,
                hit.hit
                    .then(|| b3Body_GetWorldPointVelocity(b3Shape_GetBody(hit.shapeId), hit.point)),
            )
        };
        self.is_grounded = hit.hit;
        self.rising = pogo::rise(self.rising, hit.hit.then_some(hit.fraction * length - rest));
        ground.map_or(Vector::ZERO, from_box3d) + Vector::Y * self.rising
    }
}

impl Box3d {
    fn new(scene: &Scene) -> Self {
        // SAFETY: the definitions are Box3D's own defaults, and the world lives as long as `Self`.
        let world = unsafe {
            let world = b3CreateWorld(&b3DefaultWorldDef());
            scene.parts.iter().for_each(|part| add_part(world, part));
            b3World_RebuildStaticTree(world);
            world
        };
        let movers = scene
            .starts
            .iter()
            .map(|&position| {
                // SAFETY: the world is alive.
                let body = scene.has_bodies.then(|| unsafe { add_body(world, position) });
                Mover { position, rising: 0.0, is_grounded: false, body }
            })
            .collect();
        let mut box3d = Self { world, movers, sight: Sight { own: None, planes: Vec::new() } };
        box3d.step_world();
        box3d
    }
}

// Box3D has room for only 128 worlds at a time.
impl Drop for Box3d {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the world's id.
        unsafe { b3DestroyWorld(self.world) };
    }
}

unsafe fn add_body(world: b3WorldId, position: Vector) -> (b3BodyId, b3ShapeId) {
    // SAFETY: Box3D copies the definitions and the capsule.
    unsafe {
        let (type_, position) = (b3BodyType_b3_kinematicBody, to_box3d(position));
        let body = b3CreateBody(world, &b3BodyDef { type_, position, ..b3DefaultBodyDef() });
        let mut shape = b3DefaultShapeDef();
        shape.filter.categoryBits = MOVERS;
        (body, b3CreateCapsuleShape(body, &shape, &capsule(0.0)))
    }
}

unsafe fn add_part(world: b3WorldId, part: &Part) {
    // SAFETY: Box3D copies hulls and vertices, and the mesh that it shares is never destroyed.
    unsafe {
        let placed = |pose: Pose| b3BodyDef {
            position: to_box3d(pose.translation),
            rotation: b3Quat { v: to_box3d(pose.rotation.xyz()), s: pose.rotation.w },
            ..b3DefaultBodyDef()
        };
        let cuboid = |body: b3BodyDef, half: &Vector| {
            let hull = b3MakeBoxHull(half.x, half.y, half.z);
            b3CreateHullShape(
                b3CreateBody(world, &body),
                &b3ShapeDef { density: CRATE_DENSITY, ..b3DefaultShapeDef() },
                (&raw const hull).cast(),
            );
        };
        match part {
            Part::Cuboid { pose, half } => cuboid(placed(*pose), half),
            Part::Crate(center) => {
                let body = placed(Pose::from_translation(*center));
                cuboid(b3BodyDef { type_: b3BodyType_b3_dynamicBody, ..body }, &CRATE_HALF);
            }
            Part::Deck { center, half, linear, angular } => {
                let (linear, angular) = (to_box3d(*linear), to_box3d(*angular));
                let body = placed(Pose::from_translation(*center));
                cuboid(
                    b3BodyDef {
                        type_: b3BodyType_b3_kinematicBody,
                        linearVelocity: linear,
                        angularVelocity: angular,
                        ..body
                    },
                    half,
                );
            }
            Part::Mesh { points, triangles } => {
                let mut vertices: Vec<_> = points.iter().copied().map(to_box3d).collect();
                let mut indices: Vec<_> =
                    triangles.as_flattened().iter().map(|&index| index as i32).collect();
                let mesh = b3MeshDef {
                    vertices: vertices.as_mut_ptr(),
                    indices: indices.as_mut_ptr(),
                    vertexCount: vertices.len() as c_int,
                    triangleCount: triangles.len() as c_int,
                    ..zeroed()
                };
                let (body, mesh) = (
                    b3CreateBody(world, &placed(Pose::IDENTITY)),
                    b3CreateMesh(&mesh, null_mut(), 0),
                );
                b3CreateMeshShape(body, &b3DefaultShapeDef(), mesh, to_box3d(Vector::ONE));
            }
        }
    }
}

impl Contestant for Box3d {
    fn step_characters(&mut self, first: usize, wishes: &[Vector]) {
        let Self { world, sight, .. } = self;
        let (world, capsule) = (*world, capsule(HOVER));
        // SAFETY: see `new`; `sight` outlives each call that is given it.
        unsafe {
            let filter = b3DefaultQueryFilter();
            for (mover, wish) in self.movers[first..].iter_mut().zip(wishes) {
                let velocity = mover.ride_pogo(world, filter) + *wish;
                let target = mover.position + velocity * DT;
                sight.own = mover.body.map(|(_, shape)| shape);
                let sees: b3MoverFilterFcn = sight.own.and(Some(is_other));
                for _ in 0..ITERATIONS {
                    let (at, left) = (to_box3d(mover.position), to_box3d(target - mover.position));
                    sight.planes.clear();
                    let context = (&raw mut *sight).cast();
                    b3World_CollideMover(world, at, &capsule, filter, Some(collect), context);
                    let planes = &mut sight.planes;
                    let delta =
                        b3SolvePlanes(left, planes.as_mut_ptr(), planes.len() as c_int).delta;
                    let context = (&raw mut *sight).cast();
                    let moved = from_box3d(delta)
                        * b3World_CastMover(world, at, &capsule, delta, filter, sees, context);
                    mover.position += moved;
                    if moved.length_squared() < SETTLED * SETTLED {
                        break;
                    }
                }
                if let Some((body, _)) = mover.body {
                    let (p, q) = (to_box3d(mover.position), b3Quat { v: zeroed(), s: 1.0 });
                    b3Body_SetTargetTransform(body, b3Transform { p, q }, DT, true);
                }
            }
        }
    }

    fn step_world(&mut self) {
        // SAFETY: see `new`.
        unsafe { b3World_Step(self.world, DT, 4) };
    }

    fn character(&mut self, index: usize) -> (Vector, bool) {
        (self.movers[index].position, self.movers[index].is_grounded)
    }
}
