//! Light ground that is driven, that is in other units, or that is solved in other substeps.

use crate::among_others::each_rig;
use crate::among_others::light_ground::bridge;
use crate::rig::*;

/// Puts a box under the feet, on a floor, and lets both settle.
fn stand_on_box(rig: &mut Rig, mass: f32, thickness: f32) -> RigidBodyHandle {
    rig.fixed(slab([-9.0, -2.0, -9.0], [9.0, -thickness, 9.0]));
    let shape = slab([-0.5, -thickness, -0.5], [0.5, 0.0, 0.5]).mass(mass);
    let body = rig.body(RigidBodyBuilder::dynamic(), [shape]);
    rig.settle();
    body
}

#[test]
fn a_crate_that_is_pulled_up_lifts_its_rider_only_if_the_force_can() {
    for (mass, force) in
        [(5.0, 450.0), (2.0, 300.0), (20.0, 800.0), (50.0, 1100.0), (5.0, 60.0), (20.0, 1400.0)]
    {
        for by_impulse in [false, true] {
            println!("{force} N on {mass} kg, by impulses: {by_impulse}");
            each_rig([0.0; 3], |mut rig| {
                let body = stand_on_box(&mut rig, mass, 0.5);
                // A crate that is held up by its middle would topple under its rider.
                rig.world.bodies[body].lock_rotations(force > 1150.0, true);
                let acceleration = (force / (mass + 70.0) - G).max(0.0);
                while rig.time < 2.0 {
                    let (body, pull) = (&mut rig.world.bodies[body], Vector::Y * force);
                    body.reset_forces(true);
                    match by_impulse {
                        true => body.apply_impulse(pull * rig.dt, true),
                        false => body.add_force(pull, true),
                    }
                    let (height, time) = (rig.tick().foot_position.y, rig.time as f32);
                    // Debris may rock by the skin unfelt, and a step moves the bare crate before its rider answers.
                    let unseen = 0.15 + 2.0 * force / mass * rig.dt * rig.dt;
                    assert!(
                        height < 0.55 * acceleration * time * time + unseen,
                        "{height} at {time}"
                    );
                }
                near(
                    rig.feet().y,
                    2.0 * acceleration,
                    0.2 * acceleration + 0.05 + force / mass * rig.dt * rig.dt,
                );
            });
        }
    }
}

#[test]
fn a_slab_that_is_kicked_up_lifts_its_rider_by_its_momentum_alone() {
    for (mass, speed) in [(1.0, 8.0), (0.2, 20.0), (10.0, 8.0), (30.0, 12.0)] {
        for launch in [false, true] {
            println!("{mass} kg at {speed} m/s");
            each_rig([0.0; 3], |rig| {
                let mut rig = rig.tuned(|config| config.platform.launch = launch);
                let slab = stand_on_box(&mut rig, mass, 0.1);
                rig.world.bodies[slab].set_linvel(Vector::Y * speed, true);
                let (shared, mut highest) = (speed * mass / (mass + 70.0), 0.0_f32);
                rig.watch(1.5, |_, _, now| highest = highest.max(now.foot_position.y));
                near(highest, shared * shared / (2.0 * G), 0.03 + shared * rig.dt);
            });
        }
    }
}

#[test]
fn debris_on_a_rising_lift_is_still_spared() {
    each_rig([0.0; 3], |mut rig| {
        rig.deck([slab([-9.0, -2.0, -9.0], [9.0, -0.3, 9.0])], |t| at(0.0, 0.5 * t * t, 0.0));
        rig.body(
            RigidBodyBuilder::dynamic(),
            [slab([-0.4, -0.3, -0.4], [0.4, 0.0, 0.4]).mass(5.0)],
        );
        rig.settle();
        rig.watch(3.0, |_, _, now| assert!(now.is_on_platform && now.counter_scale == 0.0));
    });
}

#[test]
fn a_run_over_light_planks_keeps_its_speed() {
    for (angle, speed) in [(0.0, 5.0), (0.15, 5.0), (0.15, 3.5), (0.15, 2.0)] {
        println!("{speed} m/s on a sag of {angle}");
        each_rig([-2.5, 0.0, 0.0], |mut rig| {
            let length = bridge(&mut rig, 10, 2.0, angle);
            rig.run(2.0);
            rig.go(Vector::X, speed);
            rig.run(0.3);
            while rig.feet().x < length + 0.5 {
                // A plank swings under the feet, so the speed is taken over the length of one.
                let (start, time) = (rig.feet().x, rig.time);
                rig.until(1.0, |_, now| now.position.x > start + 0.5);
                near((rig.feet().x - start) / (rig.time - time) as f32, speed, 0.1 * speed);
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
            // A plank that stays awake trembles, by a fraction of a tick's fall.
            let trembling = 1e-4 + 0.2 * G * rig.dt * rig.dt;
            let [_, creep] = counterweight(rig, masses, 1.0, 4);
            near(creep, 0.0, trembling);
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
        let at = |kind: RigidBodyBuilder, x: f32, y: f32| kind.translation(v(x, y, 0.0));
        let [plank, weight] = [(2.0, 0.05, 20.0), (0.25, 0.25, 25.0)]
            .map(|(x, y, mass)| ColliderBuilder::cuboid(x, y, 0.5).mass(mass));
        let plank = rig.body(at(RigidBodyBuilder::dynamic(), 0.0, -0.05), [plank]);
        let pivot = rig.body(at(RigidBodyBuilder::fixed(), 0.0, -0.05), []);
        let hinge = RevoluteJointBuilder::new(Vector::Z).limits([-0.1, 0.1]);
        rig.world.insert_impulse_joint(pivot, plank, hinge);
        let weight = rig.body(at(RigidBodyBuilder::dynamic(), -1.0, 0.25), [weight]);
        // A slack rope puts a body that never sleeps in the see-saw's island.
        let restless =
            at(RigidBodyBuilder::dynamic().can_sleep(false).gravity_scale(0.0), 0.0, 5.0);
        let restless = rig.body(restless, [ColliderBuilder::ball(0.1).mass(100.0)]);
        rig.world.insert_impulse_joint(weight, restless, RopeJointBuilder::new(20.0));
        rig.watch(5.0, |rig, _, _| {
            near_point(rig.world.bodies[plank].translation(), [0.0, -0.05, 0.0], 0.01);
        });
    });
}
