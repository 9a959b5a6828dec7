//! The built-in course, which the tour measures and the playground lets you play.

mod action_plans;
pub mod moves;
mod plans;
mod site;

use sealegs::perch::PerchSpot;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, Error, LayeredMove, Locomotion, Surface, SurfaceMap};

pub use action_plans::{HOOK, SLIDE_ANGLE};
pub use plans::{PLANS, Plan};
pub use site::Paint;
use site::Site;

/// The side of one station's square plot, in metres.
pub const PLOT: f32 = 16.0;
/// The stiffness of the raft's four floats together, in N/m.
pub const RAFT_STIFFNESS: f32 = 4000.0;
/// The height of the two walls to jump between, in metres.
pub const WALL_HEIGHT: f32 = 7.0;
/// The room under the low roof, in metres.
pub const TUNNEL_HEIGHT: f32 = 1.35;
/// The speed of a dash, in m/s.
pub const DASH_SPEED: f32 = 20.0;
/// How long a dash lasts, in seconds.
pub const DASH_TIME: f32 = 0.2;
/// A seat can be taken, and a cabin is the reference, within this many metres on the level.
const ABOARD: f32 = 2.5;
/// A planet's gravity takes hold within this many metres of its centre. It lets go only of a flyer.
const PLANET_PULL: f32 = 5.5;
const COLUMNS: usize = 7;

/// Returns a straight dash along the unit vector `direction`, which ends at rest.
pub fn dash(direction: Vector) -> LayeredMove {
    let dash = LayeredMove::replace(direction * DASH_SPEED, DASH_TIME);
    dash.with_gravity_scale(0.0).with_finish_velocity(Vector::ZERO)
}

/// A station, once it is built.
pub struct Station {
    pub name: &'static str,
    /// Where a character's feet start.
    pub start: Vector,
    /// The middle of its plot.
    pub middle: Vector,
    /// The body that the station is about, if there is one.
    pub body: Option<RigidBodyHandle>,
}

/// A kinematic body, and its pose at each time.
type Mover = (RigidBodyHandle, Box<dyn Fn(f32) -> Pose>);

#[derive(Default)]
pub struct Course {
    pub world: PhysicsWorld,
    pub surfaces: SurfaceMap,
    pub time: f32,
    pub stations: Vec<Station>,
    /// Every collider, and how to draw it.
    pub paints: Vec<(ColliderHandle, Paint)>,
    pub perches: Vec<PerchSpot>,
    movers: Vec<Mover>,
    /// The floating bodies, each with the height at which it floats unloaded.
    rafts: Vec<(RigidBodyHandle, f32)>,
    /// Boxes that grow and shrink, with their half extents at scale 1.
    growers: Vec<(ColliderHandle, Vector)>,
    pools: Vec<Aabb>,
    /// The planet's centre.
    planet: Option<Vector>,
    /// Each seat's body, and the pose of the feet in that body's frame.
    seats: Vec<(RigidBodyHandle, Pose)>,
    cabins: Vec<RigidBodyHandle>,
}

impl Course {
    /// Lays out `plans` in a grid, with `unit` world units to the metre.
    pub fn new<'a>(plans: impl IntoIterator<Item = &'a Plan>, unit: f32) -> Self {
        let mut course = Self::default();
        course.world.gravity *= unit;
        course.world.integration_parameters.length_unit = unit;
        for (index, plan) in plans.into_iter().enumerate() {
            let origin =
                Vector::new((index % COLUMNS) as f32, 0.0, -((index / COLUMNS) as f32)) * PLOT;
            let start = (origin + Vector::from(plan.start)) * unit;
            course.stations.push(Station {
                name: plan.name,
                start,
                middle: origin * unit,
                body: None,
            });
            (plan.build)(&mut Site { course: &mut course, origin, unit });
        }
        course
    }

    /// Sets every mover's target for the coming tick, and floats the rafts.
    pub fn drive(&mut self) {
        let dt = self.world.integration_parameters.dt;
        self.time += dt;
        for (body, path) in &self.movers {
            self.world.bodies[*body].set_next_kinematic_position(path(self.time));
        }
        for &(collider, half) in &self.growers {
            let scale = Vector::ONE + Vector::new(1.0, 0.0, 0.5) * (0.5 - 0.5 * self.time.cos());
            let half = half * scale;
            self.world.colliders[collider].set_shape(SharedShape::cuboid(half.x, half.y, half.z));
            self.surfaces.insert(collider, Surface::default().with_scale(scale));
        }
        for &(raft, level) in &self.rafts {
            let body = &mut self.world.bodies[raft];
            body.reset_forces(false);
            body.reset_torques(false);
            for corner in [[1.5, 0.0, 1.5], [-1.5, 0.0, 1.5], [1.5, 0.0, -1.5], [-1.5, 0.0, -1.5]] {
                let point = *body.position() * Vector::from(corner);
                body.add_force_at_point(
                    Vector::Y * (level - point.y) * RAFT_STIFFNESS / 4.0,
                    point,
                    false,
                );
            }
        }
    }

    /// Gives the character the gravity, the frame and the medium of the place that it is in.
    pub fn surround(&self, character: &mut CharacterController) -> Result<(), Error> {
        let now = character.snapshot();
        let is_held = character.gravity().is_some() && now.locomotion != Locomotion::Fly;
        match self.planet.filter(|center| is_held || center.distance(now.position) < PLANET_PULL) {
            Some(center) => {
                character.set_gravity((center - now.position).normalize_or_zero() * 9.81)?
            }
            None => character.use_world_gravity(),
        }
        let is_inside = |cabin: &RigidBodyHandle| {
            is_near(self.world.bodies[*cabin].translation(), now.position)
        };
        character.set_reference_body(self.cabins.iter().copied().find(is_inside));
        let pool = self.pools.iter().find(|pool| pool.contains_local_point(now.position));
        character.set_water_level(pool.map(|pool| pool.maxs.y))?;
        if pool.is_some() {
            character.set_locomotion(Locomotion::Swim);
        } else if now.locomotion == Locomotion::Swim {
            character.set_locomotion(Locomotion::Walk);
        }
        moves::keep_up(character, self.station_at(now.position).map(|station| station.name))
    }

    /// Returns the station whose plot has this `place`.
    fn station_at(&self, place: Vector) -> Option<&Station> {
        let is_there =
            |it: &&Station| (it.middle - place).with_y(0.0).abs().max_element() < 0.5 * PLOT;
        self.stations.iter().find(is_there)
    }

    /// Starts the move that the character's station is about, or else a dash, unless one is running.
    pub fn make_move(&mut self, character: &mut CharacterController) -> Result<(), Error> {
        if character.moves().next().is_some() {
            return Ok(());
        }
        match self.station_at(character.position()).map(|station| (station.name, station.body)) {
            Some(("finisher", Some(enemy))) => moves::finish(character, enemy),
            Some(("rope swing", Some(hook))) => {
                moves::toggle_rope(character, &mut self.world, hook)
            }
            Some(("roll", _)) => moves::roll(character),
            _ => character.add_move(dash(character.facing())).map(drop),
        }
    }

    /// Mounts the character on a seat, if one is in reach.
    pub fn take_seat(&self, character: &mut CharacterController) -> Result<(), Error> {
        let now = character.snapshot();
        let standing = Pose::from_translation(Vector::Y * now.position.distance(now.foot_position));
        let place = |&(body, feet): &(RigidBodyHandle, Pose)| {
            *self.world.bodies[body].position() * feet.translation
        };
        let seat = self.seats.iter().find(|seat| is_near(place(seat), now.position));
        seat.map_or(Ok(()), |&(body, feet)| character.mount(body, feet * standing))
    }
}

fn is_near(one: Vector, other: Vector) -> bool {
    (one - other).with_y(0.0).length() < ABOARD
}
