//! Box3D's mover, in the loop that it is made for: collide, solve the planes, cast, and repeat.
//! As in its sample, the capsule floats on a "pogo" spring that a ray measures. There is no step
//! or slope limit.

use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::null_mut;

use boxddd_sys::ffi::*;
use sealegs::rapier3d::prelude::{Pose, Vector};

use testbed::speed::race::{Contestant, Entry};
use testbed::speed::scenes::{DT, HALF_HEIGHT, Part, RADIUS, Scene};

use crate::pogo::{self, HOVER, ITERATIONS, SETTLED};

pub const BOX3D: Entry = ("Box3D", |scene| Box::new(Box3d::new(scene)));

struct Mover {
    position: Vector,
    /// The vertical velocity: the fall's in the air, and the spring's on the ground.
    rising: f32,
    is_grounded: bool,
}

struct Box3d {
    world: b3WorldId,
    movers: Vec<Mover>,
    planes: Vec<b3CollisionPlane>,
}

fn to_box3d(v: Vector) -> b3Vec3 {
    b3Vec3 { x: v.x, y: v.y, z: v.z }
}

fn from_box3d(v: b3Vec3) -> Vector {
    Vector::new(v.x, v.y, v.z)
}

unsafe extern "C" fn collect(
    _: b3ShapeId,
    results: *const b3PlaneResult,
    count: c_int,
    planes: *mut c_void,
) -> bool {
    // SAFETY: Box3D passes `count` results, and the list that it was given.
    let (results, planes) = unsafe {
        (
            std::slice::from_raw_parts(results, count as usize),
            &mut *planes.cast::<Vec<b3CollisionPlane>>(),
        )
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
        let length = rest + RADIUS;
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
        // SAFETY: the definitions are Box3D's own defaults, and the world is never destroyed.
        let world = unsafe {
            let world = b3CreateWorld(&b3DefaultWorldDef());
            scene.parts.iter().for_each(|part| add_part(world, part));
            b3World_RebuildStaticTree(world);
            world
        };
        let movers = scene
            .starts
            .iter()
            .map(|&position| Mover { position, rising: 0.0, is_grounded: false })
            .collect();
        let mut box3d = Self { world, movers, planes: Vec::new() };
        box3d.step_world();
        box3d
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
                &b3DefaultShapeDef(),
                (&raw const hull).cast(),
            );
        };
        match part {
            Part::Cuboid { pose, half } => cuboid(placed(*pose), half),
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
    fn step_characters(&mut self, wishes: &[Vector]) {
        let [center1, center2] =
            [HOVER - HALF_HEIGHT, HALF_HEIGHT].map(|end| to_box3d(Vector::Y * end));
        let (capsule, planes) = (b3Capsule { center1, center2, radius: RADIUS }, &mut self.planes);
        // SAFETY: see `new`; `planes` outlives each call that is given it.
        unsafe {
            let filter = b3DefaultQueryFilter();
            for (mover, wish) in self.movers.iter_mut().zip(wishes) {
                let velocity = mover.ride_pogo(self.world, filter) + *wish;
                let target = mover.position + velocity * DT;
                for _ in 0..ITERATIONS {
                    let at = to_box3d(mover.position);
                    planes.clear();
                    b3World_CollideMover(
                        self.world,
                        at,
                        &capsule,
                        filter,
                        Some(collect),
                        (&raw mut *planes).cast(),
                    );
                    let delta = b3SolvePlanes(
                        to_box3d(target - mover.position),
                        planes.as_mut_ptr(),
                        planes.len() as c_int,
                    )
                    .delta;
                    let moved = from_box3d(delta)
                        * b3World_CastMover(
                            self.world,
                            at,
                            &capsule,
                            delta,
                            filter,
                            None,
                            null_mut(),
                        );
                    mover.position += moved;
                    if moved.length_squared() < SETTLED * SETTLED {
                        break;
                    }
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
