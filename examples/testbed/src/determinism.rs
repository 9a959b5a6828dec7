//! A scene with joints, a crowd, holds, perching and prediction, and the hash of all that happens
//! in it. It takes no sine of its own, since the standard library's differs between machines.

use std::error::Error;

use sealegs::net::{Authority, BodyIds, Prediction};
use sealegs::perch::{Flight, PerchProfile, PerchSpot, Percher, Phase};
use sealegs::rapier3d::prelude::*;
use sealegs::{
    CharacterConfig, CharacterController, Contact, Event, Mode, MovementInput, Snapshot, Surface,
    SurfaceMap, step_all_with,
};

const DT: f32 = 1.0 / 60.0;
const TICKS: u32 = 900;

/// The hashes, and the evidence that the scene has done what it is there for.
#[derive(Debug, Default)]
pub struct Outcome {
    /// The hash of all that a game sees, and then that of the saved states and the messages. A
    /// change of layout changes only the second.
    pub hashes: [u64; 2],
    pub modes: Vec<Mode>,
    pub phases: Vec<Phase>,
    pub ticks_on_joints: u32,
    pub touches_of_characters: u32,
}

fn block(half: [f32; 3], place: [f32; 3]) -> ColliderBuilder {
    ColliderBuilder::cuboid(half[0], half[1], half[2]).translation(place.into())
}

/// Adds a see-saw on an impulse joint and a flap on a multibody joint, and returns them.
fn add_joints(world: &mut PhysicsWorld) -> [RigidBodyHandle; 2] {
    [-4.0, 4.0].map(|x| {
        let (place, hinge) = (Vector::new(x, 0.25, 0.0), RevoluteJointBuilder::new(Vector::Z));
        let pivot = world.insert_body(RigidBodyBuilder::fixed().translation(place));
        let plank = block([2.0, 0.05, 2.0], [0.0; 3]).mass(60.0);
        let (plank, _) = world.insert(RigidBodyBuilder::dynamic().translation(place), plank);
        match x < 0.0 {
            true => _ = world.insert_impulse_joint(pivot, plank, hinge),
            false => _ = world.insert_multibody_joint(pivot, plank, hinge),
        }
        plank
    })
}

/// Adds a floor, a mesh, some loose bodies, and a turning barge with three walls. Returns the barge.
fn add_scenery(
    world: &mut PhysicsWorld,
    surfaces: &mut SurfaceMap,
) -> Result<RigidBodyHandle, Box<dyn Error>> {
    world.insert_collider(block([60.0, 0.5, 60.0], [0.0, -0.5, 0.0]), None);
    let (vertices, triangles) = Cuboid::new(Vector::new(1.0, 0.2, 1.0)).to_trimesh();
    world.insert_collider(ColliderBuilder::trimesh(vertices, triangles)?, None);
    for (z, shape) in [(3.0, ColliderBuilder::ball(0.4)), (-3.0, block([0.3; 3], [0.0; 3]))] {
        world.insert(
            RigidBodyBuilder::dynamic().translation(Vector::new(0.0, 0.5, z)),
            shape.mass(20.0),
        );
    }
    let barge =
        RigidBodyBuilder::kinematic_velocity_based().translation(Vector::new(0.0, 1.0, 30.0));
    let barge = world.insert_body(barge.linvel(Vector::X * 0.5).angvel(Vector::Y * 0.1));
    world.insert_collider(block([8.0, 0.2, 8.0], [0.0, -0.2, 0.0]), Some(barge));
    let [ladder, ..] = [(-3.0, 2.0), (0.0, 1.45), (3.0, 4.0)].map(|(z, half)| {
        world.insert_collider(block([2.0, half, 1.4], [4.0, half, z]), Some(barge))
    });
    surfaces.insert(ladder, Surface::default().with_climbable(true));
    Ok(barge)
}

/// Makes three climbers on the barge, and then a crowd of twelve.
fn add_characters(world: &mut PhysicsWorld) -> Result<Vec<CharacterController>, sealegs::Error> {
    let mut config = CharacterConfig::default();
    (config.climb.ledges, config.climb.ladders, config.wall.slide) = (true, true, true);
    let climbers = [-3.0, 0.0, 3.0].map(|z| [1.0, 1.92, 30.0 + z]);
    let crowd =
        (0..12_u8).map(|i| [f32::from(i % 4) * 3.0 - 4.5, 1.5, f32::from(i / 4) * 1.5 - 1.5]);
    let spawn = |place| {
        let mut character = CharacterController::new(config.clone(), place)?;
        character.attach_body(world);
        Ok(character)
    };
    climbers.into_iter().chain(crowd).map(spawn).collect()
}

/// Sends the climbers at their walls, and the crowd to and fro across the joints.
fn steer(characters: &mut [CharacterController], barge: &Pose, tick: u32) {
    let goal = Vector::X * if tick % 400 < 200 { 6.0 } else { -6.0 };
    for (index, character) in (0..).zip(characters) {
        let now = character.snapshot();
        let is_done = index < 3 && now.is_on_ground && now.position.y > 4.0;
        let way = if index < 3 { barge.rotation * Vector::X } else { goal - now.position };
        let jumps = index > 0 && (tick + 17 * index) % 100 < 30;
        let input = MovementInput::default().with_forward(!is_done).with_jump(jumps && !is_done);
        character.set_forward_direction(way);
        character.set_movement(input.with_grab(index < 2).with_run(index % 2 == 1));
    }
}

/// Returns what a game can read of a character.
fn view(one: &CharacterController) -> ([f64; 3], Snapshot, &[Event], &[Contact]) {
    (one.position_f64().into(), one.snapshot(), one.events(), one.contacts())
}

pub fn run() -> Result<Outcome, Box<dyn Error>> {
    let (mut world, mut surfaces) = (PhysicsWorld::new(), SurfaceMap::new());
    let (planks, barge) = (add_joints(&mut world), add_scenery(&mut world, &mut surfaces)?);
    let mut characters = add_characters(&mut world)?;
    let mut spot = PerchSpot::on_body(barge, [Pose::translation(-3.0, 2.0, 1.0)])?;
    let mut flyer = Percher::new(PerchProfile::default())?;
    let ids: BodyIds = [(1, barge)].into_iter().collect();
    let (mut prediction, mut authority) = (Prediction::default(), Authority::new(0)?);
    let crc = crc::Crc::<u64>::new(&crc::CRC_64_XZ);
    let (mut seen, mut saved, mut outcome) = (crc.digest(), crc.digest(), Outcome::default());

    for tick in 0..TICKS {
        steer(&mut characters, world.bodies[barge].position(), tick);
        // The second climber is played through the wire, and is its own server.
        prediction.record(&mut characters[1], &world, &ids, 0, DT)?;
        authority.receive(&prediction.inputs());
        authority.apply(&mut characters[1], &world, &ids);
        step_all_with(&mut characters, &mut world, &surfaces, DT)?;
        world.step();
        let state = authority.state(&characters[1], &world, &ids, tick.into())?;
        prediction.reconcile(&mut characters[1], &world, &ids, &state, |_, _| Ok(()))?;

        spot.sample(&world, DT)?;
        flyer.step(&mut spot, DT)?;
        match tick {
            30 => _ = flyer.request_landing(&mut spot, Flight::new([-9.0, 8.0, 22.0]))?,
            800 => flyer.take_off(&mut spot, Vector::Y)?,
            _ => {}
        }

        let states: Vec<_> =
            characters.iter().map(|one| (one.sync_state(), one.snapshot(), one.events())).collect();
        let poses: Vec<_> = world.bodies.iter().map(|(_, body)| *body.position()).collect();
        saved.update(&postcard::to_allocvec(&(states, &poses, state, flyer.sync_state(), &spot))?);
        let views: Vec<_> = characters.iter().map(view).collect();
        seen.update(&postcard::to_allocvec(&(views, poses, flyer.flight(), spot.motion(0)))?);
        outcome.observe(&characters, &planks, flyer.phase());
    }
    Ok(Outcome { hashes: [seen.finalize(), saved.finalize()], ..outcome })
}

impl Outcome {
    fn observe(
        &mut self,
        characters: &[CharacterController],
        planks: &[RigidBodyHandle],
        phase: Phase,
    ) {
        if !self.phases.contains(&phase) {
            self.phases.push(phase);
        }
        for character in characters {
            let now = character.snapshot();
            if !self.modes.contains(&now.mode) {
                self.modes.push(now.mode);
            }
            self.ticks_on_joints +=
                u32::from(now.stand_body.is_some_and(|body| planks.contains(&body)));
            let is_character = |body| characters.iter().any(|other| other.body() == body);
            self.touches_of_characters +=
                u32::from(character.contacts().iter().any(|on| is_character(on.body)));
        }
    }
}
