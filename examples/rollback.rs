//! Rollback under GGRS. Its sync test rolls every frame back seven ticks, plays them again, and
//! fails if any checksum differs.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use ggrs::{Config, GgrsRequest, PredictRepeatLast, SessionBuilder};
use rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, MovementInput, SyncState};

const FRAMES: i32 = 600;

struct Netcode;

impl Config for Netcode {
    type Input = MovementInput;
    type InputPredictor = PredictRepeatLast;
    /// The serialised world, the frame and the characters.
    type State = (Vec<u8>, i32, [SyncState; 2]);
    type Address = ();
}

struct Game {
    world: PhysicsWorld,
    frame: i32,
    players: [CharacterController; 2],
    disc: RigidBodyHandle,
}

impl Game {
    /// One player starts on a kinematic disc, and the other on a dynamic see-saw.
    fn new() -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.insert_collider(
            ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vector::Y * -0.5),
            None,
        );
        let (disc, _) = world.insert(
            RigidBodyBuilder::kinematic_position_based(),
            ColliderBuilder::cylinder(0.2, 3.0),
        );
        let pivot =
            world.insert_body(RigidBodyBuilder::fixed().translation(Vector::new(7.0, 0.3, 0.0)));
        let plank = RigidBodyBuilder::dynamic().pose(*world.bodies[pivot].position());
        let (plank, _) = world.insert(plank, ColliderBuilder::cuboid(3.0, 0.05, 3.0).mass(60.0));
        world.insert_impulse_joint(pivot, plank, RevoluteJointBuilder::new(Vector::Z));

        let player = |x| CharacterController::new(CharacterConfig::default(), [x, 1.5, 0.0]);
        let mut players = [player(1.0)?, player(6.0)?];
        players.iter_mut().for_each(|player| _ = player.attach_body(&mut world));
        Ok(Self { world, frame: 0, players, disc })
    }

    fn advance(&mut self, inputs: impl Iterator<Item = MovementInput>) -> Result<()> {
        self.frame += 1;
        let dt = self.world.integration_parameters.dt;
        self.world.bodies[self.disc]
            .set_next_kinematic_rotation(Rotation::from_rotation_y(self.frame as f32 * dt));
        self.players.iter_mut().zip(inputs).for_each(|(player, input)| player.set_movement(input));
        sealegs::step_all(&mut self.players, &mut self.world, dt)?;
        self.world.step();
        Ok(())
    }

    fn save(&self) -> Result<(<Netcode as Config>::State, u128)> {
        let players = self.players.each_ref().map(CharacterController::sync_state);
        let bodies: Vec<_> =
            self.world.bodies.iter().map(|(_, body)| (body.position(), body.vels())).collect();
        let mut checksum = DefaultHasher::new();
        postcard::to_allocvec(&(&players, bodies))?.hash(&mut checksum);
        Ok(((postcard::to_allocvec(&self.world)?, self.frame, players), checksum.finish().into()))
    }

    fn load(&mut self, (world, frame, players): &<Netcode as Config>::State) -> Result<()> {
        (self.world, self.frame) = (postcard::from_bytes(world)?, *frame);
        Ok(self
            .players
            .iter_mut()
            .zip(players)
            .try_for_each(|(player, state)| player.apply_sync_state(state))?)
    }
}

/// Plays the sync test, with `tamper` run after each load. Returns the number of rollbacks.
fn sync_test(tamper: impl Fn(&mut Game)) -> Result<usize> {
    let mut session = SessionBuilder::<Netcode>::new()
        .with_num_players(2)?
        .with_check_distance(7)
        .start_synctest_session()?;
    let (mut game, mut rollbacks) = (Game::new()?, 0);
    for frame in 0..FRAMES {
        for player in 0..2 {
            let (x, y) = (0.03 * frame as f32 + 2.0 * player as f32).sin_cos();
            let input = MovementInput::default().with_joystick(x, y).with_jump(frame % 150 == 100);
            session.add_local_input(player, input)?;
        }
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    // With no checksum the sync test would pass whatever happened.
                    let (state, checksum) = game.save()?;
                    cell.save(frame, Some(state), Some(checksum));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    game.load(&cell.load().ok_or(anyhow::anyhow!("an empty cell"))?)?;
                    tamper(&mut game);
                    rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    game.advance(inputs.into_iter().map(|(input, _)| input))?
                }
            }
        }
    }
    Ok(rollbacks)
}

fn main() -> Result<()> {
    println!("{FRAMES} frames and {} rollbacks, with every checksum equal", sync_test(|_| {})?);
    Ok(())
}

#[test]
fn passes_the_sync_test() {
    assert!(sync_test(|_| {}).unwrap() > 500);
}

#[test]
fn the_sync_test_notices_a_state_that_is_restored_wrongly() {
    let error =
        sync_test(|game| game.players[1].apply_impulse([0.0, 0.0, 0.01]).unwrap()).unwrap_err();
    assert!(
        matches!(error.downcast_ref(), Some(ggrs::GgrsError::MismatchedChecksum { .. })),
        "{error}"
    );
}
