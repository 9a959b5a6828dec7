//! Box2D's mover, in the loop that it is made for: collide, solve the planes, cast, and repeat.
//! From the side it floats on a spring that a ray measures. There is no step or slope limit.

use std::ffi::{c_int, c_void};

use boxdd_sys::ffi::*;
use sealegs::rapier2d::prelude::Vector;
use sealegs::rapier3d::prelude::Vector as Wish;
use testbed::plane::maps::Outline;
use testbed::plane::scene::{corners, triangles};
use testbed::speed::race::{Contestant, Entry};
use testbed::speed::scenes::DT;

use crate::pogo::{self, HOVER, ITERATIONS, SETTLED};
use crate::scenes::{DECK, DECK_VELOCITY, Scene};

pub const BOX2D: Entry<Scene> = ("Box2D", |scene| Box::new(Box2d::new(scene)));

struct Box2d {
    /// It lives as long as `Self`, which keeps every call on it sound.
    world: b2WorldId,
    capsule: b2Capsule,
    is_top_down: bool,
    /// Each mover's centre, vertical speed, and whether it is grounded.
    movers: Vec<(Vector, f32, bool)>,
    planes: Vec<b2CollisionPlane>,
}

fn to_box2d(Vector { x, y }: Vector) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn from_box2d(b2Vec2 { x, y }: b2Vec2) -> Vector {
    Vector::new(x, y)
}

unsafe extern "C" fn collect(
    _: b2ShapeId,
    found: *const b2PlaneResult,
    planes: *mut c_void,
) -> bool {
    // SAFETY: Box2D passes one result, and the list that it was given.
    let (plane, planes) = unsafe { ((*found).plane, &mut *planes.cast::<Vec<b2CollisionPlane>>()) };
    planes.push(b2CollisionPlane { plane, pushLimit: f32::MAX, push: 0.0, clipVelocity: true });
    true
}

/// Adds an outline as one polygon if it is convex, and otherwise as triangles or segments.
unsafe fn add_outline(body: b2BodyId, outline: &Outline) {
    let (points, is_closed) = corners(outline);
    // SAFETY: Box2D copies the points, and is given at most the eight that a polygon can have.
    unsafe {
        let hull = |points: &[Vector]| {
            let points: Vec<_> = points.iter().copied().map(to_box2d).collect();
            b2ComputeHull(points.as_ptr(), points.len() as c_int)
        };
        let add = |hull: b2Hull| {
            (hull.count > 0).then(|| {
                b2CreatePolygonShape(body, &b2DefaultShapeDef(), &b2MakePolygon(&hull, 0.0))
            });
        };
        if !is_closed {
            for ends in points.windows(2) {
                let segment = b2Segment { point1: to_box2d(ends[0]), point2: to_box2d(ends[1]) };
                b2CreateSegmentShape(body, &b2DefaultShapeDef(), &segment);
            }
        } else if points.len() <= 8 && hull(&points).count as usize == points.len() {
            add(hull(&points));
        } else {
            triangles(&points)
                .iter()
                .for_each(|corners| add(hull(&corners.map(|at| points[at as usize]))));
        }
    }
}

impl Box2d {
    fn new(scene: &Scene) -> Self {
        // SAFETY: the definitions are Box2D's own defaults.
        let world = unsafe {
            let world = b2CreateWorld(&b2DefaultWorldDef());
            let ground = b2CreateBody(world, &b2DefaultBodyDef());
            scene.map.shapes.iter().for_each(|shape| add_outline(ground, &shape.outline));
            if scene.has_deck {
                let (position, linear) = (to_box2d(Vector::Y * -DECK.y), to_box2d(DECK_VELOCITY));
                let type_ = b2BodyType_b2_kinematicBody;
                let deck =
                    b2BodyDef { type_, position, linearVelocity: linear, ..b2DefaultBodyDef() };
                b2CreatePolygonShape(
                    b2CreateBody(world, &deck),
                    &b2DefaultShapeDef(),
                    &b2MakeBox(DECK.x, DECK.y),
                );
            }
            b2World_RebuildStaticTree(world);
            b2World_Step(world, DT, 4);
            world
        };
        let (config, is_top_down) = (scene.config(), scene.map.is_top_down);
        let (top, hover) = (config.capsule_half_height, if is_top_down { 0.0 } else { HOVER });
        let [center1, center2] = [hover - top, top].map(|end| to_box2d(Vector::Y * end));
        let capsule = b2Capsule { center1, center2, radius: config.capsule_radius };
        let movers = scene.starts.iter().map(|&start| (start, 0.0, is_top_down)).collect();
        Self { world, capsule, is_top_down, movers, planes: Vec::new() }
    }
}

// Box2D has room for only 128 worlds at a time.
impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the world's id.
        unsafe { b2DestroyWorld(self.world) };
    }
}

impl Contestant for Box2d {
    fn step_characters(&mut self, first: usize, wishes: &[Wish]) {
        let Self { world, capsule, planes, .. } = self;
        let (world, rest) = (*world, capsule.radius + HOVER);
        let length = rest + capsule.radius;
        // SAFETY: a hit's shape is in the world, and `planes` outlives each call that is given it.
        unsafe {
            let filter = b2DefaultQueryFilter();
            for ((position, rising, is_grounded), wish) in
                self.movers[first..].iter_mut().zip(wishes)
            {
                let mut velocity = wish.truncate();
                if !self.is_top_down {
                    let from = to_box2d(*position + from_box2d(capsule.center1));
                    let hit =
                        b2World_CastRayClosest(world, from, to_box2d(Vector::Y * -length), filter);
                    let ground = hit.hit.then(|| {
                        b2Body_GetWorldPointVelocity(b2Shape_GetBody(hit.shapeId), hit.point)
                    });
                    *rising = pogo::rise(*rising, hit.hit.then_some(hit.fraction * length - rest));
                    *is_grounded = hit.hit;
                    velocity += ground.map_or(Vector::ZERO, from_box2d) + Vector::Y * *rising;
                }
                let target = *position + velocity * DT;
                for _ in 0..ITERATIONS {
                    let (at, left) = (to_box2d(*position), to_box2d(target - *position));
                    planes.clear();
                    b2World_CollideMover(
                        world,
                        at,
                        capsule,
                        filter,
                        Some(collect),
                        (&raw mut *planes).cast(),
                    );
                    let delta =
                        b2SolvePlanes(left, planes.as_mut_ptr(), planes.len() as c_int).translation;
                    let moved =
                        from_box2d(delta) * b2World_CastMover(world, at, capsule, delta, filter);
                    *position += moved;
                    if moved.length_squared() < SETTLED * SETTLED {
                        break;
                    }
                }
            }
        }
    }

    fn step_world(&mut self) {
        // SAFETY: the world is alive.
        unsafe { b2World_Step(self.world, DT, 4) };
    }

    fn character(&mut self, index: usize) -> (Wish, bool) {
        (self.movers[index].0.extend(0.0), self.movers[index].2)
    }
}
