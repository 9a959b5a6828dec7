//! Light planks and what lies on them, also in other units and with other substeps.

use crate::among_others::each_rig;
use crate::among_others::light_ground::bridge;
use crate::rig::*;

#[test]
fn a_run_over_light_planks_keeps_its_speed() {
    for (angle, speed) in [(0.0, 5.0), (0.15, 5.0), (0.15, 3.5), (0.15, 2.0), (0.3, 5.0)] {
        println!("{speed} m/s on a sag of {angle}");
        each_rig([-2.5, 0.0, 0.0], |mut rig| {
            let length = bridge(&mut rig, 10, 2.0, angle);
            rig.run(2.0);
            rig.go(Vector::X, speed);
            rig.run(0.3);
            while rig.feet().x < length + 0.5 {
                // A plank swings under the feet, so the speed is taken over the length of one.
                let (start, time) = (rig.feet(), rig.time);
                rig.until(1.0, |_, now| now.position.x > start.x + 0.5);
                let velocity = (rig.feet() - start) / (rig.time - time) as f32;
                near(velocity.length(), speed, 0.1 * speed);
                // The ends of a deeper sag are steep enough to take a tenth off the level speed.
                if angle < 0.2 {
                    near(velocity.x, speed, 0.1 * speed);
                }
            }
        });
    }
}

/// Stands at one end of a hinged plank with a loose `weight` on the other, in a world that has `unit`
/// lengths to the metre. Returns how far the plank tips in 0.6 s, and how far the weight then creeps in
/// metres in 10 s.
fn counterweight(rig: Rig, [mass, weight]: [f32; 2], unit: f32, iterations: usize) -> [f32; 2] {
    let mut rig = rig.tuned(|config| *config = config.clone().scaled(unit));
    rig.teleport(v(1.5, STANDING, 0.0) * unit).unwrap();
    if rig.way.order == StepOrder::AfterWorld {
        rig.character.attach_body(&mut rig.world);
    }
    let params = &mut rig.world.integration_parameters;
    (params.length_unit, params.num_solver_iterations) = (unit, iterations);
    rig.world.gravity *= unit;
    let cuboid = |x: f32, y: f32, z: f32| ColliderBuilder::cuboid(x * unit, y * unit, z * unit);
    rig.fixed(cuboid(9.0, 0.5, 9.0).translation(Vector::Y * -1.1 * unit));
    let at = |kind: RigidBodyBuilder, x: f32, y: f32| kind.translation(v(x, y, 0.0) * unit);
    let plank =
        rig.body(at(RigidBodyBuilder::dynamic(), 0.0, -0.05), [cuboid(2.0, 0.05, 0.5).mass(mass)]);
    let pivot = rig.body(at(RigidBodyBuilder::fixed(), 0.0, -0.05), []);
    rig.world.insert_impulse_joint(pivot, plank, RevoluteJointBuilder::new(Vector::Z));
    let load = rig
        .body(at(RigidBodyBuilder::dynamic(), -1.5, 0.25), [cuboid(0.25, 0.25, 0.25).mass(weight)]);
    let place = |rig: &Rig| {
        let [plank, load] = [plank, load].map(|it| rig.world.bodies[it].position());
        plank.inverse_transform_point(load.translation).x / unit
    };
    rig.run(0.6);
    let tilt = rig.world.bodies[plank].rotation().to_scaled_axis().z;
    rig.run(2.4);
    let before = place(&rig);
    rig.run(10.0);
    [tilt, place(&rig) - before]
}

#[test]
fn a_loose_counterweight_stays_where_it_has_settled() {
    for masses in [[5.0, 60.0], [5.0, 80.0], [3.0, 100.0], [10.0, 50.0], [20.0, 40.0]] {
        println!("{masses:?}");
        each_rig([0.0; 3], |rig| {
            // At 30 Hz the plank may stay awake, and trembles by a fraction of a tick's fall.
            let trembling = if rig.dt > 0.02 { 0.2 * G * rig.dt * rig.dt } else { 0.0 };
            let [_, creep] = counterweight(rig, masses, 1.0, 4);
            near(creep, 0.0, 1e-4 + trembling);
        });
    }
}

/// Adds a plank that can tip by `limit`, and a box on it 1 m from its hinge.
fn laden_see_saw(
    rig: &mut Rig,
    masses: [f32; 2],
    limit: f32,
) -> (RigidBodyHandle, RigidBodyHandle) {
    let at = |kind: RigidBodyBuilder, x: f32, y: f32| kind.translation(v(x, y, 0.0));
    let [plank, cargo] = [(2.0, 0.05, masses[0]), (0.25, 0.25, masses[1])]
        .map(|(x, y, mass)| ColliderBuilder::cuboid(x, y, 0.5).mass(mass));
    let plank = rig.body(at(RigidBodyBuilder::dynamic(), 0.0, -0.05), [plank]);
    let pivot = rig.body(at(RigidBodyBuilder::fixed(), 0.0, -0.05), []);
    let hinge = RevoluteJointBuilder::new(Vector::Z).limits([-limit, limit]);
    rig.world.insert_impulse_joint(pivot, plank, hinge);
    (plank, rig.body(at(RigidBodyBuilder::dynamic(), -1.0, 0.25), [cargo]))
}

#[test]
fn so_does_cargo_of_any_mass_on_a_plank_that_rests_on_the_limit_of_its_hinge() {
    for (mass, cargo) in [(54.0, 44.0), (30.0, 10.0), (10.0, 8.0), (60.0, 5.0), (80.0, 50.0)] {
        println!("{cargo} kg on {mass} kg");
        each_rig([1.5, 0.0, 0.0], |mut rig| {
            let (plank, cargo) = laden_see_saw(&mut rig, [mass, cargo], 0.2);
            let place = |rig: &Rig| {
                let [plank, cargo] = [plank, cargo].map(|it| rig.world.bodies[it].position());
                plank.inverse_transform_point(cargo.translation)
            };
            rig.run(3.0);
            let before = place(&rig);
            rig.run(5.0);
            near_point(place(&rig), before, 0.003);
            near_point(before, [-1.0, 0.3, 0.0], 0.1);
        });
    }
}

#[test]
fn light_ground_is_the_same_in_pixels_and_with_other_substeps() {
    for (masses, order) in [[5.0, 60.0], [5.0, 80.0], [20.0, 40.0]]
        .into_iter()
        .flat_map(|it| ORDERS.map(|order| (it, order)))
    {
        let play = |unit, iterations| {
            counterweight(Rig::new([0.0; 3]).order(order), masses, unit, iterations)
        };
        let [usual, _] = play(1.0, 4);
        for (unit, iterations, tolerance) in
            [(50.0, 4, 0.002), (0.1, 4, 0.002), (1.0, 2, 0.01), (1.0, 8, 0.01), (32.0, 12, 0.01)]
        {
            println!("{masses:?}, {order:?}: {unit} to the metre, {iterations} iterations");
            let [tilt, creep] = play(unit, iterations);
            near(tilt, usual, tolerance);
            near(creep, 0.0, 0.01);
        }
    }
}

#[test]
fn a_laden_see_saw_stays_on_its_hinge_while_something_keeps_it_awake() {
    each_rig([1.8, 0.0, 0.0], |mut rig| {
        let (plank, weight) = laden_see_saw(&mut rig, [20.0, 25.0], 0.1);
        // A slack rope puts a body that never sleeps in the see-saw's island.
        let restless =
            RigidBodyBuilder::dynamic().can_sleep(false).gravity_scale(0.0).pose(at(0.0, 5.0, 0.0));
        let restless = rig.body(restless, [ColliderBuilder::ball(0.1).mass(100.0)]);
        rig.world.insert_impulse_joint(weight, restless, RopeJointBuilder::new(20.0));
        rig.watch(5.0, |rig, _, _| {
            near_point(rig.world.bodies[plank].translation(), [0.0, -0.05, 0.0], 0.01);
        });
    });
}
