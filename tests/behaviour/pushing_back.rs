//! What dynamic ground feels.

use crate::rig::*;

fn full_reaction(config: &mut CharacterConfig) {
    config.mass_ratio_fall_off_curve_data = CurveData::constant(1.0);
}

/// A weightless raft with its top at y = 0, which stays level.
fn raft(rig: &mut Rig, mass: f32, locks: LockedAxes) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic()
        .gravity_scale(0.0)
        .locked_axes(locks | LockedAxes::ROTATION_LOCKED);
    rig.body(body, [plate(6.0).mass(mass)])
}

/// Runs with springs of stiffness `k` under the raft, given as the game's own force.
fn float(rig: &mut Rig, raft: RigidBodyHandle, k: f32, seconds: f32) -> f32 {
    let mut last = rig.world.bodies[raft].translation().y;
    for _ in 0..(seconds / rig.dt) as usize {
        let body = &mut rig.world.bodies[raft];
        let height = body.translation().y;
        let rising = (height - std::mem::replace(&mut last, height)) / rig.dt;
        let force = Vector::Y * (-k * height - 600.0 * rising);
        body.reset_forces(false);
        body.add_force(force, false);
        rig.tick();
        assert_eq!(
            rig.world.bodies[raft].user_force(),
            force,
            "the game's force must be untouched"
        );
    }
    -rig.world.bodies[raft].translation().y
}

/// A plank 4 m long, hinged at its middle 0.5 m above a floor, and then anything in `extra`.
fn see_saw(rig: &mut Rig, mass: f32, multibody: bool, extra: &[(f32, f32)]) -> RigidBodyHandle {
    rig.fixed(slab([-9.0, -1.5, -9.0], [9.0, -0.55, 9.0]));
    let pivot = rig.body(RigidBodyBuilder::fixed().translation(Vector::Y * -0.05), []);
    let weights = extra.iter().map(|&(x, mass)| {
        ColliderBuilder::ball(0.02).translation(v(x, 0.05, 0.0)).mass(mass).sensor(true)
    });
    let parts = [ColliderBuilder::cuboid(2.0, 0.05, 0.5).mass(mass)].into_iter().chain(weights);
    let plank = rig.body(RigidBodyBuilder::dynamic().translation(Vector::Y * -0.05), parts);
    let hinge = RevoluteJointBuilder::new(Vector::Z);
    if multibody {
        rig.world.insert_multibody_joint(pivot, plank, hinge);
    } else {
        rig.world.insert_impulse_joint(pivot, plank, hinge);
    }
    plank
}

fn tilt(rig: &Rig, plank: RigidBodyHandle) -> f32 {
    -rig.world.bodies[plank].rotation().to_scaled_axis().z
}

#[test]
fn the_curve_is_a_weighted_hermite_spline() {
    let default = BakedCurve::new(&CurveData::default()).unwrap();
    for (x, y) in [(-1.0, 0.0), (0.25, 0.0), (0.75, 0.5), (1.0, 1.0), (7.0, 1.0)] {
        near(default.evaluate(x), y, 1e-4);
    }
    let start = CurvePoint::new(1.0, 2.0).with_tangents(0.0, 1.0).with_weights(1.0, 0.5);
    let end = CurvePoint::new(3.0, 1.0).with_tangents(-0.4, 0.0).with_weights(2.0, 1.0);
    let (chord, slope) = (-0.5, |chord: f32, r: f32, w: f32| chord + (r.tan() - chord) * w);
    let hermite = |t: f32| {
        (2.0 * t.powi(3) - 3.0 * t * t + 1.0) * 2.0
            + (t.powi(3) - 2.0 * t * t + t) * 2.0 * slope(chord, 1.0, 0.5)
            + (3.0 * t * t - 2.0 * t.powi(3))
            + (t.powi(3) - t * t) * 2.0 * slope(chord, -0.4, 2.0)
    };
    let curve = BakedCurve::new(&CurveData::new([end, start]).with_samples(5)).unwrap();
    for t in [0.0, 0.25, 0.5, 0.75, 1.0] {
        near(curve.evaluate(1.0 + 2.0 * t), hermite(t), 1e-5);
    }
    near(curve.evaluate(1.25), 0.5 * (hermite(0.0) + hermite(0.25)), 1e-5);
    assert_eq!(BakedCurve::new(&CurveData::new([(4.0, 0.3)])).unwrap().evaluate(4.0), 0.3);
}

#[test]
fn a_refreshed_curve_acts_on_the_next_tick() {
    let mut rig = Rig::new([0.0; 3]);
    let raft = raft(&mut rig, 10.0, LockedAxes::empty());
    assert_eq!(rig.run(5.0).counter_scale, 0.0);
    assert!(rig.world.bodies[raft].is_sleeping());
    rig.refresh_mass_ratio_fall_off_curve(CurveData::constant(0.5)).unwrap();
    assert_eq!(rig.tick().counter_scale, 0.5);
    near(rig.world.bodies[raft].linvel().y, -G * rig.dt * 35.0 / 45.0, 1e-4);
}

#[test]
fn a_raft_on_springs_sinks_by_the_scaled_weight_and_rises_when_left() {
    for order in ORDERS {
        for (mass, presses, share) in [(140.0, true, 1.0), (140.0, false, 0.0), (52.5, true, 0.5)] {
            let mut rig =
                Rig::new([0.0; 3]).order(order).tuned(|config| config.apply_counter_mass = presses);
            let raft = raft(&mut rig, mass, LockedAxes::empty());
            let sag = 70.0 * G / 4000.0;
            near(float(&mut rig, raft, 4000.0, 8.0), share * sag, 0.02 * sag);
            rig.teleport([50.0, 0.0, 0.0]).unwrap();
            near(float(&mut rig, raft, 4000.0, 4.0), 0.0, 0.05 * sag);
        }
    }
}

#[test]
fn a_spared_raft_that_never_sleeps_keeps_its_share_of_the_weight() {
    for order in ORDERS {
        let mut rig = Rig::new([0.0; 3]).order(order);
        let raft = raft(&mut rig, 52.5, LockedAxes::empty());
        *rig.world.bodies[raft].activation_mut() = RigidBodyActivation::cannot_sleep();
        let sag = 70.0 * G / 4000.0;
        near(float(&mut rig, raft, 4000.0, 30.0), 0.5 * sag, 0.02 * sag);
    }
}

#[test]
fn a_light_see_saw_on_its_stop_keeps_its_rider_at_any_prediction_distance() {
    for order in ORDERS {
        for (mass, distance) in [(1.0, 0.002), (10.0, 0.002), (1.0, 0.005), (3.0, 0.05)] {
            println!("{mass} kg, {order:?}, contacts within {distance}");
            let mut rig = Rig::new([1.5, 0.0, 0.0]).order(order);
            rig.world.integration_parameters.normalized_prediction_distance = distance;
            let plank = see_saw(&mut rig, mass, false, &[]);
            rig.run(3.0);
            rig.watch(5.0, |rig, _, _| {
                let base = rig.render_pose(&rig.world.bodies, 1.0).translation - Vector::Y * 0.6;
                let place = rig.world.bodies[plank].position().inverse_transform_point(base);
                near_point(place, [1.5, 0.05 + REACH, 0.0], 1e-3);
            });
        }
    }
}

#[test]
fn joints_and_locks_count_towards_the_ratio() {
    let mut rig = Rig::new([0.0; 3]);
    let deck = raft(&mut rig, 20.0, LockedAxes::TRANSLATION_LOCKED_Y);
    assert_eq!(rig.run(0.2).counter_scale, 1.0);
    rig.world.bodies[deck]
        .set_locked_axes(LockedAxes::all() - LockedAxes::TRANSLATION_LOCKED_Y, true);
    assert_eq!(rig.run(0.2).counter_scale, 0.0);
    let hull =
        rig.body(RigidBodyBuilder::dynamic(), [ColliderBuilder::ball(0.1).mass(32.5).sensor(true)]);
    rig.world.insert_impulse_joint(deck, hull, FixedJointBuilder::new());
    near(rig.run(0.2).counter_scale, 0.5, 1e-3);
    let quay = rig.body(RigidBodyBuilder::fixed(), []);
    rig.world.insert_impulse_joint(hull, quay, FixedJointBuilder::new());
    assert_eq!(rig.tick().counter_scale, 1.0);
}

#[test]
fn a_see_saw_tips_as_fast_as_under_a_real_mass() {
    for (order, multibody) in ORDERS.into_iter().flat_map(|order| [(order, false), (order, true)]) {
        for mass in [1.0, 10.0, 70.0, 700.0] {
            println!("{mass} kg, {order:?}, multibody: {multibody}");
            let time_to_tip = |rig: &mut Rig, plank| {
                rig.until(5.0, |rig, _| tilt(rig, plank) > 0.2);
                rig.time as f32
            };
            let mut real = Rig::new([50.0, 0.0, 0.0]);
            let plank = see_saw(&mut real, mass, multibody, &[(1.5, 70.0)]);
            let expected = time_to_tip(&mut real, plank);

            let mut rig = Rig::new([1.5, 0.0, 0.0]).order(order);
            let plank = see_saw(&mut rig, mass, multibody, &[]);
            near(time_to_tip(&mut rig, plank), expected, 0.2 * expected);
            rig.run_grounded(3.0);
            assert_eq!(rig.count(|event| *event == Event::LeftGround), 0);
            let rest = rig.on(plank);
            near_point(rest, [1.5, 0.05 + REACH, 0.0], 1e-3);
            rig.watch(5.0, |rig, _, _| near_point(rig.on(plank), rest, 1e-3));
        }
    }
}

#[test]
fn a_heavier_counterweight_wins_and_a_lighter_one_loses() {
    for (order, multibody) in ORDERS.into_iter().flat_map(|order| [(order, false), (order, true)]) {
        for mass in [1.0, 70.0, 700.0] {
            for (counterweight, side) in [(80.0, -1.0), (60.0, 1.0)] {
                let mut rig = Rig::new([1.5, 0.0, 0.0]).order(order);
                let plank = see_saw(&mut rig, mass, multibody, &[(-1.5, counterweight)]);
                rig.until(6.0, |rig, _| tilt(rig, plank).abs() > 0.2);
                assert!(tilt(&rig, plank) * side > 0.2, "{mass} kg against {counterweight} kg");
            }
        }
    }
}

#[test]
fn walking_along_a_free_raft_moves_it_back() {
    for order in ORDERS {
        for (applies, factor) in [(true, 1.0), (true, 0.5), (false, 1.0)] {
            let mut rig = Rig::new([-2.0, 0.0, 0.0]).order(order).tuned(|config| {
                (config.apply_counter_move_imp, config.counter_move_imp_factor) = (applies, factor);
            });
            let raft = raft(&mut rig, 140.0, LockedAxes::TRANSLATION_LOCKED_Y);
            rig.settle();
            rig.go(Vector::X, 2.0);
            rig.until(5.0, |rig, _| rig.on(raft).x >= 2.0);
            rig.stop();
            rig.run_grounded(2.0);
            // The centre of mass of the two stays where it was.
            let mass = if applies { 70.0 * factor } else { 0.0 };
            near(rig.world.bodies[raft].translation().x, -4.0 * mass / (mass + 140.0), 0.03);
            near(rig.world.bodies[raft].linvel().x, 0.0, 1e-3);
        }
    }
}

#[test]
fn a_jump_kicks_the_raft_by_the_momentum_taken() {
    for order in ORDERS {
        for (mass, applies, factor, expected) in [
            (700.0, true, 1.0, 0.5),
            (700.0, true, 2.0, 1.0),
            (700.0, false, 1.0, 0.0),
            (5.0, true, 0.5, 2.5),
        ] {
            let mut rig = Rig::new([0.0; 3]).order(order).tuned(|config| {
                full_reaction(config);
                (config.apply_counter_jump_imp, config.counter_jump_imp_factor) = (applies, factor);
                config.apply_counter_mass = false;
            });
            let raft = raft(&mut rig, mass, LockedAxes::empty());
            rig.settle();
            rig.jump();
            rig.run(0.1);
            near_point(rig.world.bodies[raft].linvel(), [0.0, -expected, 0.0], 1e-3);
        }
    }
}

#[test]
fn a_landing_passes_its_momentum_to_the_raft() {
    for order in ORDERS {
        let mut rig = Rig::new([0.0, 2.0, 0.0]).order(order);
        let raft = raft(&mut rig, 140.0, LockedAxes::empty());
        rig.until(2.0, |_, now| now.is_on_ground);
        let together = (2.0 * G * 2.0).sqrt() * 70.0 / 210.0;
        near(-rig.world.bodies[raft].linvel().y, together, 0.03 * together);
        rig.run_grounded(0.5);
    }
}

#[test]
fn crates_underfoot_barely_creep_and_fall_asleep_until_it_walks() {
    for order in ORDERS {
        for (count, mass) in [(1, 35.0), (1, 70.0), (3, 35.0), (3, 200.0)] {
            println!("{count} of {mass} kg, {order:?}");
            let mut rig = Rig::new([0.3, count as f32, 0.2]).order(order).tuned(full_reaction);
            rig.fixed(plate(9.0));
            let level = |i| RigidBodyBuilder::dynamic().translation(Vector::Y * (i as f32 + 0.5));
            let crates: Vec<_> = (0..count)
                .map(|i| rig.body(level(i), [ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(mass)]))
                .collect();
            let top = crates[count - 1];
            rig.run(0.1);
            rig.run_grounded(20.0);
            near_point(flat(rig.world.bodies[top].translation()), Vector::ZERO, 0.015);
            assert!(rig.world.bodies[top].is_sleeping());
            rig.go(Vector::NEG_X, 1.0);
            rig.tick();
            assert!(!rig.world.bodies[top].is_sleeping());
        }
    }
}

/// Runs, jumps and stops over whatever is in the rig, and checks that nothing is flung.
fn nothing_is_flung(mut rig: Rig) {
    for round in 0..12 {
        rig.go(
            v(-rig.feet().x, 0.0, 0.3 * (round as f32).sin() - rig.feet().z),
            if round % 3 == 2 { 0.0 } else { 5.0 },
        );
        if round % 4 == 1 {
            rig.jump();
        }
        rig.watch(0.7, |rig, before, now| {
            assert!(now.linear_velocity.length() < 10.0, "{now:#?}");
            assert!(flat(now.position - before.position).length() < 10.0 * rig.dt, "{now:#?}");
            rig.world
                .bodies
                .iter()
                .for_each(|(_, body)| assert!(body.linvel().length() < 10.0, "{}", body.linvel()));
        });
    }
}

#[test]
fn debris_is_not_flung_and_does_not_fling() {
    for order in ORDERS {
        for (mass, full) in [(0.1, false), (3.0, false), (0.1, true), (3.0, true), (30.0, true)] {
            println!("{mass} kg, {order:?}, full reaction: {full}");
            let mut rig = Rig::new([-3.0, 0.0, 0.0]).order(order).tuned(|config| {
                if full {
                    full_reaction(config)
                }
            });
            rig.fixed(plate(90.0));
            for n in 0..49 {
                let shape = if n % 3 == 0 {
                    ColliderBuilder::ball(0.08)
                } else {
                    ColliderBuilder::cuboid(0.15, 0.08, 0.1)
                };
                let place = v((n % 7 - 3) as f32 * 0.45, 0.08, (n / 7 - 3) as f32 * 0.45);
                rig.body(RigidBodyBuilder::dynamic().translation(place), [shape.mass(mass)]);
            }
            nothing_is_flung(rig);
        }
    }
}

#[test]
fn ground_of_any_mass_is_stable_under_the_full_reaction() {
    for order in ORDERS {
        for mass in [0.1, 1.0, 10.0, 100.0, 1e3, 1e5] {
            println!("{mass} kg, {order:?}");
            let mut rig = Rig::new([-1.0, 0.4, 0.5]).order(order).tuned(full_reaction);
            rig.fixed(plate(90.0));
            rig.body(
                RigidBodyBuilder::dynamic().translation(Vector::Y * 0.4),
                [plate(2.0).mass(mass)],
            );
            nothing_is_flung(rig);
        }
    }
}

#[test]
fn rides_a_tossing_boat_without_accumulating_drift() {
    for order in ORDERS {
        let mut rig = Rig::new([1.5, 0.0, 1.0]).order(order);
        let boat =
            RigidBodyBuilder::dynamic().gravity_scale(0.0).linear_damping(1.0).angular_damping(1.0);
        let boat = rig.body(boat, [plate(3.0).mass(800.0)]);
        rig.until(1.0, |_, now| now.is_on_ground);
        let on_boat = |rig: &Rig| {
            let base = rig.render_pose(&rig.world.bodies, 1.0).translation - Vector::Y * 0.6;
            rig.world.bodies[boat].position().inverse_transform_point(base)
        };
        let (start, mut steepest) = (on_boat(&rig), 0.0_f32);
        while rig.time < 60.0 {
            let (body, t) = (&mut rig.world.bodies[boat], rig.time as f32);
            body.reset_forces(true);
            body.reset_torques(true);
            for corner in
                [v(3.0, 0.0, 3.0), v(-3.0, 0.0, 3.0), v(3.0, 0.0, -3.0), v(-3.0, 0.0, -3.0)]
            {
                let point = *body.position() * corner;
                let wave =
                    0.5 * (1.7 * t + 0.4 * point.x).sin() + 0.3 * (2.3 * t + 0.5 * point.z).sin();
                body.add_force_at_point(
                    v(100.0 * t.cos(), 3000.0 * (wave - point.y), 0.0),
                    point,
                    true,
                );
            }
            let now = rig.tick();
            steepest = steepest.max(now.slope_angle);
            assert!(now.is_on_platform);
            near_point(on_boat(&rig), start, 1e-3);
            near_point(
                rig.on(boat),
                start,
                if order == StepOrder::AfterWorld { 1e-3 } else { 0.01 },
            );
        }
        assert!(steepest > 0.15, "the sea must be rough");
    }
}

#[test]
fn three_riders_load_one_light_plank_without_judder() {
    for (multibody, together) in [(false, false), (false, true), (true, false), (true, true)] {
        println!("multibody: {multibody}, by step_all: {together}");
        let places = [1.6, 0.9, -1.2];
        let mut real = Rig::new([50.0, 0.0, 0.0]);
        let real_plank = see_saw(&mut real, 10.0, multibody, &places.map(|x| (x, 70.0)));
        let mut rig = Rig::new([50.0, 0.0, 0.0]);
        let plank = see_saw(&mut rig, 10.0, multibody, &[]);
        let mut riders = places.map(|x| {
            CharacterController::new(CharacterConfig::default(), [x, STANDING, 0.0]).unwrap()
        });
        let (mut last, mut times_to_tip) = (0.0, [None; 2]);
        for tick in 0..300 {
            if together {
                step_all(&mut riders, &mut rig.world, rig.dt).unwrap();
            } else {
                riders.iter_mut().for_each(|rider| rider.step(&mut rig.world, rig.dt).unwrap());
            }
            rig.world.step();
            real.world.step();
            let now = tilt(&rig, plank);
            for (time, tilt) in times_to_tip.iter_mut().zip([now, tilt(&real, real_plank)]) {
                *time = time.or((tilt > 0.2).then_some(tick as f32));
            }
            // The loads take a few ticks to build up after all three land at once.
            assert!(tick < 6 || now > last - 3e-3, "it turned back from {last} to {now}");
            assert!(
                tick < 2 || riders.iter().all(|rider| rider.snapshot().is_on_platform),
                "tick {tick}"
            );
            last = now;
        }
        let [ours, real] = times_to_tip.map(Option::unwrap);
        near(ours, real, 0.2 * real);
    }
}
