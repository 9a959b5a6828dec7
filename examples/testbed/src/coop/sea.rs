//! One machine's copy of the world: two ships of 8 t side by side, their barrels, and a pier.

use sealegs::net::BodyIds;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Error, Surface, SurfaceMap};

pub const DT: f32 = 1.0 / 60.0;
pub const SHIPS: [u64; 2] = [1, 2];
/// The ids of the barrels, with their places on a ship. Each ship has two.
pub const BARRELS: [(u64, [f32; 2]); 4] =
    [(11, [-1.5, -1.3]), (12, [-1.5, -1.3]), (13, [-1.5, 1.3]), (14, [-1.5, 1.3])];
pub const HELM: Pose = Pose { translation: Vector::new(6.5, 0.92, 0.0), ..Pose::IDENTITY };
/// How far apart the ships' middles are. That leaves 1.2 m of water between them.
pub const ABEAM: f32 = 7.2;
/// The boxes of a ship, by their lowest and highest corners: the hull, the cabin and two ladders.
pub const PARTS: [[[f32; 3]; 2]; 4] = [
    [[-8.0, -1.6, -3.0], [8.0, 0.0, 3.0]],
    [[-8.0, 0.0, -2.5], [-5.0, 2.4, 2.5]],
    [[-5.0, 0.0, -1.9], [-4.9, 2.4, -0.7]],
    [[-5.0, 0.0, 0.7], [-4.9, 2.4, 1.9]],
];
/// The pier lies along the first ship's side while that is moored.
const PIER: [[f32; 3]; 2] = [[-10.0, -3.0, -9.0], [10.0, 1.0, -3.25]];
const SHIP_MASS: f32 = 8000.0;
const DRAUGHT: f32 = 0.6;
/// The points of the hull that the water lifts.
const FLOATS: [[f32; 2]; 4] = [[-5.0, -2.2], [-5.0, 2.2], [5.0, -2.2], [5.0, 2.2]];
/// The water's drag on each float's rise, for each kilogram that it bears, in 1/s.
const DAMPING: f32 = 2.0;

/// Returns the height of the sea. A swell 0.5 m high comes on the bow, and a chop of 0.1 m crosses it.
pub fn water_level(tick: u64, place: Vector) -> f32 {
    let wave = |height: f32, [x, z]: [f32; 2]| {
        let rate = (9.81 * x.hypot(z)).sqrt();
        0.5 * height * (x * place.x + z * place.z + rate * tick as f32 * DT).sin()
    };
    wave(0.5, [0.07, 0.07]) + wave(0.1, [-0.1, 0.25])
}

/// What a game's ships are doing.
#[derive(Clone, Copy, Debug)]
pub struct Voyage {
    /// The speed under sail. Ships with none lie beside the pier.
    pub speed: f32,
    pub has_barrels: bool,
    /// Whether the water acts by impulses, and not by forces.
    pub by_impulses: bool,
}

pub struct Sea {
    pub world: PhysicsWorld,
    pub surfaces: SurfaceMap,
    pub ids: BodyIds,
    /// How far this machine has shifted its origin.
    pub shift: Vector,
    voyage: Voyage,
}

fn part([low, high]: [[f32; 3]; 2]) -> ColliderBuilder {
    let [low, high] = [low, high].map(Vector::from);
    let half = 0.5 * (high - low);
    ColliderBuilder::cuboid(half.x, half.y, half.z).translation(low + half)
}

pub fn config() -> CharacterConfig {
    let mut config = CharacterConfig::default();
    config.climb.ladders = true;
    config
}

impl Sea {
    /// Builds the world. Each machine first makes its own number of `buoys`, so that no two have the same
    /// handles.
    pub fn new(voyage: Voyage, buoys: u8) -> Self {
        let (world, surfaces, ids) = Default::default();
        let mut sea = Self { world, surfaces, ids, shift: Vector::ZERO, voyage };
        for buoy in 0..buoys {
            let place = Vector::new(f32::from(buoy), -20.0, 0.0);
            sea.world
                .insert(RigidBodyBuilder::fixed().translation(place), ColliderBuilder::ball(0.4));
        }
        if voyage.speed == 0.0 {
            sea.world.insert_collider(part(PIER), None);
        }
        for (id, z) in SHIPS.into_iter().zip([0.0, ABEAM]) {
            sea.launch(id, Vector::new(0.0, 0.0, z));
        }
        for (index, (id, [x, z])) in BARRELS.into_iter().enumerate().filter(|_| voyage.has_barrels)
        {
            sea.load_barrel(id, SHIPS[index % 2], [x, z]);
        }
        sea
    }

    /// Returns a copy with the same handles.
    pub fn copy(&self) -> Self {
        let bytes = postcard::to_allocvec(&self.world).expect("a world can be written");
        let world = postcard::from_bytes(&bytes).expect("a world can be read");
        Self { world, surfaces: self.surfaces.clone(), ids: self.ids.clone(), ..*self }
    }

    /// Adds a ship that floats at `place`.
    pub fn launch(&mut self, id: u64, place: Vector) {
        let hull = RigidBodyBuilder::dynamic().translation(place.with_y(1.6 - DRAUGHT));
        let ship = self.world.insert_body(hull.linvel(Vector::X * self.voyage.speed));
        for (index, corners) in PARTS.into_iter().enumerate() {
            let mass = if index == 0 { SHIP_MASS } else { 0.0 };
            let part = self.world.insert_collider(part(corners).mass(mass), Some(ship));
            self.surfaces.insert(part, Surface::default().with_climbable(index > 1));
        }
        self.ids.insert(id, ship);
    }

    /// Stands a barrel of 70 kg on a ship.
    pub fn load_barrel(&mut self, id: u64, ship: u64, [x, z]: [f32; 2]) {
        let place = self.pose(ship) * Vector::new(x, 0.4, z);
        let barrel =
            RigidBodyBuilder::dynamic().translation(place).linvel(Vector::X * self.voyage.speed);
        self.ids.insert(
            id,
            self.world.insert(barrel, ColliderBuilder::cylinder(0.4, 0.4).mass(70.0)).0,
        );
    }

    pub fn pose(&self, id: u64) -> Pose {
        self.ids.body(id).map_or(Pose::IDENTITY, |body| *self.world.bodies[body].position())
    }

    /// Returns the id of a barrel that `hero` touches.
    pub fn touched_barrel(&self, hero: &CharacterController) -> Option<u64> {
        let mut touched = hero.contacts().iter().filter_map(|contact| self.ids.id(contact.body?));
        touched.find(|id| !SHIPS.contains(id))
    }

    /// Makes a character that stands on a ship.
    pub fn sailor(&self, ship: u64, [x, z]: [f32; 2]) -> Result<CharacterController, Error> {
        CharacterController::new(
            config(),
            self.pose(ship) * Vector::new(x, 0.32, z) + Vector::Y * 0.61,
        )
    }

    /// Gives the ships the water's lift and the wind's push. Each holds its course along X, apart from
    /// the rudder that one of the `helms` gives it. Only the server does this.
    pub fn float_ships(&mut self, tick: u64, helms: &[(RigidBodyHandle, f32)]) {
        let Self { world, shift, voyage, .. } = self;
        for (handle, ship) in
            world.bodies.iter_mut().filter(|(_, body)| body.mass() > 0.5 * SHIP_MASS)
        {
            let rudder = helms.iter().find(|helm| helm.0 == handle).map_or(0.0, |helm| helm.1);
            let (pose, center) = (*ship.position(), ship.center_of_mass());
            let bow = (pose.rotation * Vector::X).with_y(0.0).normalize();
            let mut force = (bow * voyage.speed - ship.linvel()).with_y(0.0) * SHIP_MASS;
            let mut torque = Vector::Y * (bow.z - 0.2 * rudder - 2.0 * ship.angvel().y) * 1.0e5;
            for [x, z] in FLOATS {
                let point = pose * Vector::new(x, -0.8, z);
                let depth = water_level(tick, point - *shift) - (point.y - shift.y - 0.8);
                let lift = 9.81 * depth / DRAUGHT - DAMPING * ship.velocity_at_point(point).y;
                let lift = Vector::Y * (0.25 * SHIP_MASS * lift);
                (force, torque) = (force + lift, torque + (point - center).cross(lift));
            }
            ship.reset_forces(true);
            ship.reset_torques(true);
            if voyage.by_impulses {
                ship.apply_impulse(force * DT, true);
                ship.apply_torque_impulse(torque * DT, true);
            } else {
                ship.add_force(force, true);
                ship.add_torque(torque, true);
            }
        }
    }

    /// Moves the whole world by `delta`, as the manual's recipe does.
    pub fn shift_origin(&mut self, delta: Vector) {
        let world = &mut self.world;
        for (_, body) in world.bodies.iter_mut() {
            let target = body.next_position().append_translation(delta);
            body.set_translation(body.translation() + delta, false);
            body.set_next_kinematic_position(target);
        }
        for (_, one) in world.colliders.iter_mut() {
            match one.parent() {
                None => one.set_translation(one.translation() + delta),
                Some(_) => one.set_shape(one.shared_shape().clone()),
            }
        }
        self.shift += delta;
    }
}
