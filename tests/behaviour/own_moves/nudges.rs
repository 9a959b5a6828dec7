//! `translate` and `shift_origin`, which move a character and disturb nothing else.

use super::stage::*;
use crate::rig::*;

/// Runs, jumps and jumps again in the air. It calls `disturb` in mid-jump, and returns the path and
/// the events.
fn double_jump(
    stage: &mut Stage,
    disturb: impl FnOnce(&mut Stage),
) -> (Vec<Vector>, Vec<std::mem::Discriminant<Event>>) {
    stage.go(Vector::X, 3.0);
    stage.run(0.3);
    stage.press(|input| input.with_jump(true));
    stage.run(0.2);
    disturb(stage);
    let path = (0..stage.ticks(2.0)).map(|tick| {
        let is_held = [0.0..0.1, 0.3..0.6, 0.8..0.9]
            .iter()
            .any(|held| held.contains(&(tick as f32 * stage.dt)));
        stage.press(|input| input.with_jump(is_held));
        stage.tick();
        stage.place()
    });
    (path.collect(), stage.log.iter().map(std::mem::discriminant).collect())
}

fn jumper(config: &mut CharacterConfig) {
    (config.jump.air_jumps, config.jump.release_factor) = (1, 0.5);
}

#[test]
fn a_nudge_in_mid_jump_leaves_the_rest_of_the_jump_as_it_was() {
    each_setting(|setting| {
        let delta = v(0.5, 0.0, -2.0);
        let (path, events) = double_jump(&mut setting.stage([plate(90.0)], jumper), |_| {});
        let mut stage = setting.stage([plate(90.0)], jumper);
        let (nudged, nudged_events) = double_jump(&mut stage, |Stage { rig, .. }| {
            assert_eq!(rig.character.translate(&rig.world, delta), Ok(delta));
        });
        path.iter()
            .zip(nudged)
            .for_each(|(&plain, nudged)| near_point(nudged - delta, plain, 1e-3));
        assert_eq!(nudged_events, events);
        assert_eq!(stage.count(|event| *event == Event::Jumped), 2);
    });
}

#[test]
fn a_nudge_stops_at_walls_and_keeps_the_ground() {
    each_setting(|setting| {
        let wall = meshed(slab([-9.0, -9.0, 1.0], [9.0, 9.0, 1.01]));
        for (degrees, x) in [(0.0, 2.0), (30.0, 2.0), (30.0, -2.0)] {
            let mut stage = setting.stage([wall.clone(), slope(degrees)], |_| {});
            let expected = v(x, x * degrees.to_radians().tan(), 1.0 - REACH);
            let Stage { rig, .. } = &mut stage;
            near_point(
                rig.character.translate(&rig.world, [x, 0.0, 50.0]).unwrap(),
                expected,
                1e-3,
            );
            assert!(stage.snapshot().is_on_ground);
            stage.run_grounded(0.5);
            near_point(stage.place(), expected, 1e-3);
            assert_eq!(stage.log, []);
        }
        let mut stage = setting.stage([plate(1.0)], |_| {});
        let Stage { rig, .. } = &mut stage;
        rig.character.translate(&rig.world, Vector::X * 3.0).unwrap();
        stage.run(0.5);
        assert!(stage.place().y < -1.0);
    });
}

#[test]
fn a_nudge_follows_stairs_and_lets_go_of_a_ledge_that_it_leaves() {
    each_setting(|setting| {
        let mut stage = setting.floor_and(stairs(1.0, 5, 0.17, 0.3));
        let Stage { rig, .. } = &mut stage;
        let moved = rig.character.translate(&rig.world, Vector::X * 6.0).unwrap();
        near_point(moved, [6.0, 0.85, 0.0], 1e-3);
        stage.run_grounded(0.2);

        for (delta, holds) in
            [(Vector::Z * 0.5, true), (Vector::Z * 1.5, false), (Vector::NEG_X * 0.5, false)]
        {
            let parts = [slab([0.4, 0.0, -1.0], [3.0, 2.6, 1.0]), plate(9.0)];
            let mut stage = setting.stage(parts, |config| config.climb.ledges = true);
            stage.press(|input| input.with_grab(true));
            stage.jump();
            stage.until(2.0, |_, now| now.mode == Mode::LedgeHang);
            let Stage { rig, .. } = &mut stage;
            rig.character.translate(&rig.world, delta).unwrap();
            assert_eq!(stage.run(1.0).mode == Mode::LedgeHang, holds);
        }
    });
}

#[test]
fn the_water_level_and_queries_go_by_gravity_and_not_by_a_tilted_seat() {
    let mut rig = Rig::on_floor();
    let cot = rig.body(RigidBodyBuilder::fixed(), []);
    rig.mount(cot, Pose::new(Vector::Y, Vector::Z * 1.5)).unwrap();
    rig.set_water_level(Some(-2.0)).unwrap();
    rig.tick();
    assert!(!rig.can_fit(&rig.world, Vector::Y * 0.5));
    let walk = rig.probe_move(&rig.world, Vector::Y * STANDING, Vector::X * 3.0).unwrap();
    near_point(walk.position, [3.0, STANDING, 0.0], 1e-3);
    shift(&mut rig, v(1024.0, 8.0, 0.0));
    rig.tick();
    assert_eq!(rig.water_level(), Some(6.0));
}

#[test]
fn a_nudge_meets_the_decks_walls_where_they_are_between_the_two_steps() {
    let mut rig = Rig::new([0.0; 3]);
    let train = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 50.0);
    let train = rig.body(train, [plate(5.0), slab([1.0, 0.0, -5.0], [1.1, 3.0, 5.0])]);
    rig.settle();
    rig.character.step(&mut rig.world, 1.0 / 60.0).unwrap();
    rig.character.translate(&rig.world, Vector::X * 3.0).unwrap();
    rig.world.step();
    near(rig.on(train).x, 1.0 - REACH, 1e-3);
}

const FAR: Vector = Vector::new(-5000.0, 300.0, 5000.0);

fn shift(rig: &mut Rig, delta: Vector) {
    for (_, body) in rig.world.bodies.iter_mut() {
        body.set_translation(body.translation() + delta, true);
    }
    rig.shift_origin(delta).unwrap();
}

/// A scene on a body that keeps its own velocity, so that the test need not move its path.
fn drifting(hertz: f32, order: StepOrder, body: RigidBodyBuilder) -> Stage {
    let mut rig = Rig::new([0.0; 3]).rate(hertz).order(order).tuned(jumper);
    let body = rig.body(body, [plate(90.0), slab([4.0, 0.0, -9.0], [4.05, 9.0, 9.0])]);
    rig.settle();
    Stage { rig, body }
}

#[test]
fn a_shift_of_the_origin_leaves_a_jump_as_it_was() {
    // At 5 km an `f32` pose has steps of 0.5 mm, and these speeds and rates move by whole steps.
    let ship = RigidBodyBuilder::kinematic_velocity_based().linvel(v(8.0, 0.0, -4.0));
    for (hertz, order) in [32.0, 64.0, 256.0].into_iter().flat_map(|r| ORDERS.map(|o| (r, o))) {
        for body in [RigidBodyBuilder::fixed(), ship.clone()] {
            let (path, events) = double_jump(&mut drifting(hertz, order, body.clone()), |_| {});
            let (shifted, shifted_events) =
                double_jump(&mut drifting(hertz, order, body), |stage| shift(stage, FAR));
            path.iter().zip(shifted).for_each(|(&plain, shifted)| near_point(shifted, plain, 1e-3));
            assert_eq!(shifted_events, events);
        }
    }
}

#[test]
fn a_shift_of_the_origin_does_not_move_a_rider_or_a_helmsman_or_hide_a_wall() {
    let ship = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 8.0);
    let ship = ship.angvel(v(0.02, 0.3, 0.0));
    for (hertz, order) in RATES.into_iter().flat_map(|rate| ORDERS.map(|order| (rate, order))) {
        for is_mounted in [false, true] {
            let Stage { mut rig, body } = drifting(hertz, order, ship.clone());
            if is_mounted {
                rig.mount(body, at(2.0, 1.0, 0.0)).unwrap();
            }
            rig.set_reference_body(Some(body));
            rig.tick();
            rig.log.clear();
            let place = |rig: &Rig| {
                let pose = rig.world.bodies[body].position();
                let base = rig.position_f64() - (rig.snapshot().up_axis * 0.6).as_dvec3();
                pose.rotation.inverse() * (base - pose.translation.as_dvec3()).as_vec3()
            };
            let start = place(&rig);
            for delta in [FAR, -FAR] {
                shift(&mut rig, delta);
                rig.watch(1.0, |rig, _, _| near_point(place(rig), start, 1e-3));
            }
            assert_eq!(rig.log, []);
        }
        // The broad phase still has the wall at its old place in the first tick after the shift.
        let mut stage = drifting(hertz, order, RigidBodyBuilder::fixed());
        shift(&mut stage, FAR);
        let hit = stage.cast(&stage.world, stage.snapshot().position, Vector::X * 9.0).unwrap();
        near(hit.unwrap().distance, 4.0 - REACH, 1e-3);
        stage.drive(Vector::X * 9.0 * hertz);
        stage.tick();
        near(stage.place().x, 4.0 - REACH, 1e-3);
    }
}
