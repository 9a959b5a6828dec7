//! Generated closed rooms, full of architecture, awkward geometry and movers.

mod architecture;
mod builder;
mod clutter;
mod movers;

use builder::Builder;
pub use builder::HALF;
use fastrand::Rng;
pub use movers::Mover;
use sealegs::SurfaceMap;
use sealegs::rapier3d::prelude::*;

use crate::cast::Cast;

#[derive(Default)]
pub struct Arena {
    pub world: PhysicsWorld,
    /// The rules for the ladders and one-way decks, if the room may have any.
    pub surfaces: Option<SurfaceMap>,
    pub movers: Vec<Mover>,
    /// Places on the floor from which a walk along the pose's +X leads into a feature.
    pub approaches: Vec<Pose>,
}

/// Builds a room around `origin`. Half of all rooms are built ones, with a level floor and little
/// clutter, and the others are rough.
pub fn generate(rng: &mut Rng, origin: Vector, cast: Cast) -> Arena {
    let (is_tidy, is_built, has_rules) = (rng.u8(..3) == 0, rng.bool(), rng.bool());
    let (world, surfaces) = (PhysicsWorld::new(), SurfaceMap::new());
    let mut builder = Builder { world, surfaces, approaches: Vec::new(), is_tidy, rng, origin };
    builder.shell();
    match builder.rng.u8(..4) {
        0 if !is_built => builder.terrain(),
        1 if !is_built => builder.height_field(),
        _ => {}
    }
    for _ in 0..if is_built { builder.rng.u32(6..14) } else { builder.rng.u32(8..30) } {
        match builder.rng.u8(..if is_built { 9 } else { 24 }) {
            0 => builder.doorway(),
            1 | 2 => builder.stairs(),
            3 => builder.spiral(),
            4 => builder.ramp(),
            5 => builder.bank(),
            6 => builder.ledge(),
            7 if has_rules && cast != Cast::Walk => builder.one_way_deck(),
            9..=11 => builder.shards(),
            12..=14 => builder.rock(),
            _ => builder.block(),
        }
    }
    let count = if is_built { builder.rng.u32(..2) } else { builder.rng.u32(2..6) };
    if matches!(cast, Cast::Walk | Cast::Calls) {
        builder.scale_shapes();
    }
    let movers = (0..count).filter(|_| cast != Cast::Walk).map(|_| builder.mover()).collect();
    let Builder { world, surfaces, approaches, .. } = builder;
    Arena { world, surfaces: has_rules.then_some(surfaces), movers, approaches }
}

impl Arena {
    /// Steps `character` alone, by the world's time step.
    pub fn step_character(
        &mut self,
        character: &mut sealegs::CharacterController,
    ) -> Result<(), sealegs::Error> {
        let dt = self.world.integration_parameters.dt;
        match &self.surfaces {
            Some(surfaces) => character.step_with(&mut self.world, surfaces, dt),
            None => character.step(&mut self.world, dt),
        }
    }

    /// Says whether a `place`, measured from the origin, is within a generated room.
    pub fn holds(place: Vector) -> bool {
        place.abs().max_element() < HALF && (0.0..clutter::HEIGHT).contains(&place.y)
    }

    /// Says whether `collider` blocks from every side.
    pub fn is_solid(&self, collider: ColliderHandle) -> bool {
        self.surfaces.as_ref().is_none_or(|rules| rules.get(collider).one_way.is_none())
    }

    /// Drops a crate or a ball from under the roof of the room around `origin`.
    pub fn drop_loose_body(&mut self, rng: &mut Rng, origin: Vector) {
        let size = 0.1 + 0.5 * rng.f32();
        let shape = if rng.bool() {
            ColliderBuilder::ball(size)
        } else {
            ColliderBuilder::cuboid(size, size, size)
        };
        let place = origin + Vector::new(rng.f32() - 0.5, 0.9, rng.f32() - 0.5) * HALF;
        self.world.insert(
            RigidBodyBuilder::dynamic().translation(place),
            shape.mass(300.0_f32.powf(rng.f32())),
        );
    }

    /// Returns the speed of the fastest point of any body within `range` of `point`, if there is one
    /// besides the `ignored` ones.
    pub fn fastest_body_near(
        &self,
        point: Vector,
        range: f32,
        ignored: &[RigidBodyHandle],
    ) -> Option<f32> {
        let speeds = self.world.colliders.iter().filter_map(|(_, collider)| {
            let body =
                &self.world.bodies[collider.parent().filter(|body| !ignored.contains(body))?];
            let (shape, pose) = (collider.shape(), collider.position());
            let spin = body.angvel().length() * shape.compute_local_bounding_sphere().radius;
            (shape.distance_to_point(pose, point, true) < range)
                .then(|| body.linvel().length() + spin)
        });
        speeds.reduce(f32::max)
    }

    /// Says whether only solid, fixed colliders are within `range` of `point`.
    pub fn is_plain_near(&self, point: Vector, range: f32) -> bool {
        self.world.colliders.iter().all(|(handle, collider)| {
            (collider.parent().is_none() && self.is_solid(handle))
                || collider.shape().distance_to_point(collider.position(), point, true) >= range
        })
    }
}
