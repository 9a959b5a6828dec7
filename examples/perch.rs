//! A bird lands on a rocking ship, sits for a while, and leaves with the ship's momentum.

use rapier3d::prelude::*;
use sealegs::perch::{Flight, PerchError, PerchProfile, PerchSpot, Percher, Phase};

fn main() -> Result<(), PerchError> {
    let mut world = PhysicsWorld::new();
    let dt = world.integration_parameters.dt;
    let hull = ColliderBuilder::cuboid(3.0, 0.5, 1.0);
    let (ship, _) = world.insert(RigidBodyBuilder::kinematic_position_based(), hull);
    let mut masthead = PerchSpot::on_body(ship, [Pose::translation(0.0, 3.0, 0.0)])?;
    let mut percher = Percher::new(PerchProfile::default())?;
    let mut bird = Flight::new([-9.0, 7.0, 4.0]).with_velocity([4.0, 0.0, 0.0]);

    for tick in 0..540 {
        let (time, phase) = (tick as f32 * dt, percher.phase());
        let roll = Vector::X * 0.15 * (1.5 * time).sin();
        world.bodies[ship].set_next_kinematic_position(Pose::new(Vector::X * time, roll));
        world.step();
        masthead.sample(&world, dt)?;

        if percher.phase() == Phase::FreeFlight {
            bird.position += bird.velocity * dt; // The game's own flight code goes here.
        } else {
            if let Err(reason) = percher.step(&mut masthead, dt) {
                println!("aborted: {reason}");
            }
            bird = percher.flight();
        }
        match tick {
            30 => _ = percher.request_landing(&mut masthead, bird)?,
            420 => percher.take_off(&mut masthead, [0.0, 3.0, -2.0])?,
            _ => {}
        }
        if percher.phase() != phase {
            println!(
                "{time:.2} s: {:?} at {:.2}, moving {:.2}",
                percher.phase(),
                bird.position,
                bird.velocity
            );
        }
    }
    Ok(())
}
