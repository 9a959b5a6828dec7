//! A map with whatever moves in it, and the Rapier world that is built from that.

use anyhow::Result;
use maps::{Map, Outline, Role};
use sealegs::dim2::{CharacterConfig, CharacterController, Surface, SurfaceMap};
use sealegs::rapier2d::parry::bounding_volume::BoundingVolume;
use sealegs::rapier2d::prelude::*;

/// The pull of gravity, in tiles a second squared. A tile counts as a metre.
pub const GRAVITY: f32 = 9.81;

#[derive(Clone, Debug)]
pub struct Scene {
    pub map: Map,
    pub props: Vec<Prop>,
}

/// A box that is not part of the map.
#[derive(Clone, Copy, Debug)]
pub struct Prop {
    pub center: Vector,
    pub half_size: Vector,
    pub kind: PropKind,
}

#[derive(Clone, Copy, Debug)]
pub enum PropKind {
    /// A one-way platform that goes this far and back in four seconds. From above it is a raft.
    Shuttle(Vector),
    Crate,
    SeeSaw,
}

/// The character's shape. Both fit through a gap of one tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body {
    Box,
    Capsule,
}

impl From<Map> for Scene {
    fn from(map: Map) -> Self {
        Self { map, props: Vec::new() }
    }
}

/// Lists the corners of an outline, and says whether the last one joins the first.
pub fn corners(outline: &Outline) -> (Vec<Vector>, bool) {
    match outline {
        &Outline::Box { center, half_size, angle } => {
            let pose = Pose::new(center.into(), angle);
            let signs = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vector::from);
            (signs.map(|sign| pose * (sign * Vector::from(half_size))).into(), true)
        }
        Outline::Polygon(points) => (points.iter().copied().map(Vector::from).collect(), true),
        Outline::Polyline(points) => (points.iter().copied().map(Vector::from).collect(), false),
    }
}

/// Cuts a polygon into triangles. One that crosses itself may get none.
pub fn triangles(points: &[Vector]) -> Vec<[u32; 3]> {
    let mut indices = Vec::<u32>::new();
    earcut::Earcut::new().earcut(points.iter().map(Vector::to_array), &[], &mut indices);
    indices.as_chunks().0.to_vec()
}

fn collider(outline: &Outline) -> ColliderBuilder {
    if let &Outline::Box { center, half_size: [x, y], angle } = outline {
        return ColliderBuilder::cuboid(x, y).position(Pose::new(center.into(), angle));
    }
    let (mut points, is_closed) = corners(outline);
    let hull =
        ConvexPolygon::from_convex_hull(&points).filter(|hull| hull.points().len() == points.len());
    let convex = hull.map(|hull| ColliderBuilder::new(SharedShape::new(hull)));
    let solid =
        convex.or_else(|| ColliderBuilder::trimesh(points.clone(), triangles(&points)).ok());
    solid.filter(|_| is_closed).unwrap_or_else(|| {
        points.extend(is_closed.then_some(points[0]));
        ColliderBuilder::polyline(points, None)
    })
}

impl Scene {
    /// Returns the least and the greatest corner of the map.
    pub fn bounds(&self) -> [Vector; 2] {
        let all = self.map.shapes.iter().flat_map(|shape| corners(&shape.outline).0);
        all.fold([Vector::MAX, Vector::MIN], |[low, high], at| [low.min(at), high.max(at)])
    }

    /// Returns the same scene with each coordinate multiplied by one of the `factors`, which differ at
    /// most in their signs. It leaves out the props.
    pub fn scaled(&self, factors: Vector) -> Self {
        let (mut map, size) = (self.map.clone(), factors.x.abs());
        let scale = |point: &mut [f32; 2]| *point = (Vector::from(*point) * factors).into();
        for shape in &mut map.shapes {
            match &mut shape.outline {
                Outline::Box { center, half_size, angle } => {
                    scale(center);
                    *half_size = half_size.map(|half| half * size);
                    *angle *= (factors.x * factors.y).signum();
                }
                Outline::Polygon(points) | Outline::Polyline(points) => {
                    points.iter_mut().for_each(scale)
                }
            }
        }
        map.start.iter_mut().for_each(scale);
        map.tile_size *= size;
        map.into()
    }

    /// Returns the preset for the scene's view, with a body that is a sixteenth smaller than a tile.
    pub fn config(&self, body: Body) -> CharacterConfig {
        let config = match (self.map.is_top_down, body) {
            (true, _) => CharacterConfig::top_down().with_capsule_radius(0.445),
            (false, _) => CharacterConfig::platformer().with_capsule_half_height(0.145),
        };
        let config = if body == Body::Box { config.with_box(0.9375, 0.9375) } else { config };
        self.in_pixels(config)
    }

    /// Fits a config whose metre is a tile to the scene's pixels and its view.
    pub fn in_pixels(&self, config: CharacterConfig) -> CharacterConfig {
        config.with_top_down(self.map.is_top_down).with_y_down(true).scaled(self.map.tile_size)
    }

    /// Builds the world, and steps it once so that queries see it.
    pub fn build(&self, rate: f32) -> Stage {
        let (mut world, mut surfaces) = (PhysicsWorld::new(), SurfaceMap::new());
        let (tile, is_top_down) = (self.map.tile_size, self.map.is_top_down);
        world.gravity = Vector::Y * if is_top_down { 0.0 } else { GRAVITY * tile };
        (world.integration_parameters.length_unit, world.integration_parameters.dt) =
            (tile, 1.0 / rate);
        let one_way = Surface::default().with_one_way(Vector::NEG_Y);
        for shape in &self.map.shapes {
            let handle = world.colliders.insert(collider(&shape.outline));
            let rules = match shape.role {
                Role::Solid => continue,
                Role::OneWay => one_way,
                Role::Ladder => Surface::default().with_climbable(true).with_solid(false),
            };
            surfaces.insert(handle, rules);
        }
        let mut props = Vec::new();
        for &prop in &self.props {
            let shape = ColliderBuilder::cuboid(prop.half_size.x, prop.half_size.y);
            let (body, shape) = match prop.kind {
                PropKind::Shuttle(_) => {
                    (RigidBodyBuilder::kinematic_position_based(), shape.sensor(is_top_down))
                }
                PropKind::Crate if is_top_down => (
                    RigidBodyBuilder::dynamic().linear_damping(6.0).angular_damping(6.0),
                    shape.mass(20.0),
                ),
                PropKind::Crate => (RigidBodyBuilder::dynamic(), shape.mass(30.0)),
                PropKind::SeeSaw => {
                    (RigidBodyBuilder::dynamic().angular_damping(1.0), shape.mass(120.0))
                }
            };
            let (body, shape) = world.insert(body.translation(prop.center), shape);
            match prop.kind {
                PropKind::Shuttle(_) => _ = surfaces.insert(shape, one_way),
                PropKind::SeeSaw => {
                    let post =
                        world.bodies.insert(RigidBodyBuilder::fixed().translation(prop.center));
                    world.impulse_joints.insert(post, body, RevoluteJointBuilder::new(), true);
                }
                PropKind::Crate => {}
            }
            props.push((prop, body));
        }
        world.step();
        Stage { world, surfaces, props, time: 0.0 }
    }
}

/// A scene that is being played.
pub struct Stage {
    pub world: PhysicsWorld,
    pub surfaces: SurfaceMap,
    pub props: Vec<(Prop, RigidBodyHandle)>,
    pub time: f32,
}

impl Stage {
    pub fn dt(&self) -> f32 {
        self.world.integration_parameters.dt
    }

    /// Says whether the box around a prop is within `reach` of `place`, along both axes.
    pub fn has_prop_near(&self, place: Vector, reach: Vector) -> bool {
        let shapes = self.props.iter().flat_map(|&(_, body)| self.world.bodies[body].colliders());
        let around = Aabb::from_half_extents(place, reach);
        shapes
            .into_iter()
            .any(|&shape| self.world.colliders[shape].compute_aabb().intersects(&around))
    }

    /// Moves the shuttles, the `character` and the world by one tick.
    pub fn tick(&mut self, character: &mut CharacterController) -> Result<()> {
        let dt = self.dt();
        self.time += dt;
        for &(prop, body) in &self.props {
            if let PropKind::Shuttle(travel) = prop.kind {
                let along = 0.5 - 0.5 * (self.time * std::f32::consts::FRAC_PI_2).cos();
                self.world.bodies[body]
                    .set_next_kinematic_translation(prop.center + travel * along);
            }
        }
        character.step_with(&mut self.world, &self.surfaces, dt)?;
        // With nothing that moves, the step would only visit every tile.
        if !self.world.bodies.is_empty() {
            self.world.step();
        }
        Ok(())
    }
}
