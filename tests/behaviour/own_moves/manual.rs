//! `Locomotion::Manual`: the game's own model of movement.

use super::stage::*;
use crate::rig::*;

const TOP_SPEED: f32 = 8.0;

/// Quake's acceleration, which limits only the speed along the wished direction.
fn accelerate(velocity: Vector, wish: Vector, limit: f32, rate: f32, dt: f32) -> Vector {
    velocity + wish * (limit - velocity.dot(wish)).clamp(0.0, rate * TOP_SPEED * dt)
}

/// One tick of Quake's movement, before any collision.
fn quake(velocity: Vector, is_grounded: bool, wish: Vector, jumps: bool, dt: f32) -> Vector {
    match (is_grounded, jumps) {
        (true, false) => {
            let speed = velocity.length();
            let braked = velocity.clamp_length_max((speed - speed.max(2.5) * 6.0 * dt).max(0.0));
            accelerate(braked, wish, TOP_SPEED, 10.0, dt)
        }
        (true, true) => accelerate(velocity, wish, 0.75, 10.0, dt).with_y(5.0),
        (false, _) => accelerate(velocity, wish, 0.75, 10.0, dt) - Vector::Y * G * dt,
    }
}

fn manual(mut stage: Stage) -> Stage {
    stage.set_locomotion(Locomotion::Manual);
    stage
}

#[test]
fn strafe_jumping_matches_the_same_formulas_on_an_ideal_plane() {
    each_setting(|setting| {
        let mut stage = manual(setting.floor());
        let (dt, mut place, mut velocity) = (stage.dt, Vector::ZERO, Vector::ZERO);
        for tick in 0..stage.ticks(5.0) {
            let jumps = tick >= stage.ticks(1.0);
            let wish = |velocity: Vector| match jumps {
                true => flat(velocity).normalize().cross(Vector::Y),
                false => Vector::X,
            };
            velocity = quake(velocity, place.y == 0.0, wish(velocity), jumps, dt);
            place += velocity * dt;
            if place.y <= 0.0 {
                (place.y, velocity.y) = (0.0, 0.0);
            }
            let now = stage.snapshot();
            let fed_back = now.relative_velocity;
            stage.drive(quake(fed_back, now.is_on_ground, wish(fed_back), jumps, dt));
            stage.tick();
        }
        let speed = flat(velocity).length();
        assert!(speed > 1.2 * TOP_SPEED, "the strafe gained only {speed} m/s");
        near(stage.snapshot().move_speed, speed, 0.01 * speed);
        near_point(stage.place(), place, 0.01 * 5.0 * TOP_SPEED);
    });
}

#[test]
fn surfing_matches_the_same_formulas_on_an_ideal_plane() {
    each_setting(|setting| {
        let turn = Rotation::from_rotation_z(60_f32.to_radians());
        let (normal, foot) = (turn * Vector::Y, v(5.0, 20.0, 0.0));
        let bank = ColliderBuilder::cuboid(20.0, 0.5, 100.0);
        let bank = bank.position(Pose::from_parts(foot - normal * 0.5, turn));
        let mut stage =
            manual(setting.stage([bank, slab([-1.0, -1.0, -1.0], [1.0, 0.0, 1.0])], |_| {}));
        let mut place = foot + (normal - Vector::Y) * REACH;
        let (dt, mut velocity, cruise) = (stage.dt, Vector::Z * 10.0, stage.cruise());
        // The bank is between the platform and the start, so this jump is not swept.
        let start = stage.origin() + place + Vector::Y * STANDING;
        stage.teleport(start).unwrap();
        let body = stage.body;
        stage.set_reference_body(Some(body));
        for tick in 0..stage.ticks(3.0) {
            let wish = if tick < stage.ticks(2.0) { Vector::X } else { Vector::ZERO };
            let fed_back = if tick == 0 { velocity } else { stage.snapshot().relative_velocity };
            velocity = quake(velocity, false, wish, false, dt);
            velocity -= normal * velocity.dot(normal).min(0.0);
            place += velocity * dt;
            stage.drive(quake(fed_back, false, wish, false, dt));
            assert!(!stage.tick().is_on_ground);
        }
        near_point(stage.snapshot().linear_velocity - cruise, velocity, 0.01 * velocity.length());
        near_point(stage.place(), place, 0.3);
    });
}

#[test]
fn a_speed_that_is_fed_back_is_kept_up_and_down_slopes() {
    each_setting(|setting| {
        for (degrees, heading) in [(30.0, Vector::X), (-30.0, Vector::X), (30.0, v(0.6, 0.0, 0.8))]
        {
            let mut stage = manual(setting.stage([slope(degrees)], |_| {}));
            stage.drive(heading * 8.0);
            for _ in 0..stage.ticks(1.0) {
                let now = stage.tick();
                assert!(now.is_on_ground);
                stage.drive(now.relative_velocity);
            }
            near(stage.snapshot().relative_velocity.length(), 8.0, 0.008);
            near(stage.place().length(), 8.0, 0.008);
        }
    });
}

#[test]
fn feeding_back_stays_grounded_over_stairs_crests_a_rolling_ship_and_hard_braking() {
    each_setting(|setting| {
        let hill = [ramp(v(9.0, 0.85, 0.0), 30.0, 2.0), ramp(v(12.464, 0.85, 0.0), -30.0, 2.0)];
        let mut stage =
            manual(setting.floor_and(stairs(1.0, 5, 0.17, 0.3).into_iter().chain(hill)));
        stage.drive(Vector::X * 4.0);
        while stage.place().x < 8.3 {
            let now = stage.tick();
            assert!(
                now.is_on_ground && matches!(now.animation(), Animation::Walk | Animation::Run),
                "{}",
                stage.place()
            );
            stage.drive(now.relative_velocity);
        }
        near(stage.snapshot().relative_velocity.length(), 4.0, 0.04);

        let mut stage = manual(setting.stage([slope(30.0)], |_| {}));
        for tick in 0..stage.ticks(1.0) {
            let wish = if tick < stage.ticks(0.5) { Vector::X } else { Vector::Z };
            let velocity = quake(stage.snapshot().relative_velocity, true, wish, false, stage.dt);
            stage.drive(velocity);
            assert!(stage.tick().is_on_ground);
        }
    });
    each_way(|way| {
        let (mut rig, _) = aboard(empty(way), plate(40.0), ship);
        rig.set_locomotion(Locomotion::Manual);
        rig.press(|input| input.with_velocity([-2.0, 0.0, 1.0]));
        for _ in 0..300 {
            let now = rig.tick();
            assert!(now.is_on_platform);
            rig.press(|input| input.with_velocity(now.relative_velocity));
        }
        near(rig.snapshot().relative_velocity.length(), 5_f32.sqrt(), 0.02);
    });
}

#[test]
fn nothing_is_added_and_the_animation_is_a_walkers() {
    each_setting(|setting| {
        let mut stage = manual(setting.floor_and([slab([-9.0, 3.34, -9.0], [9.0, 4.0, 9.0])]));
        stage.go(Vector::X, 5.0);
        stage.jump();
        assert_eq!(stage.run_grounded(0.3).animation(), Animation::Idle);
        stage.drive(Vector::NEG_Y * 2.0);
        assert_eq!(stage.run_grounded(0.3).animation(), Animation::Idle);
        near_point(stage.place(), Vector::ZERO, 1e-4);

        stage.drive(Vector::Y * 2.0);
        assert_eq!(stage.run(0.5).animation(), Animation::Rise);
        stage.drive(Vector::ZERO);
        stage.run(0.5);
        near_point(stage.place(), Vector::Y, 1e-3);
        stage.drive(Vector::Y * 2.0);
        stage.run(0.5);
        near_point(stage.place(), Vector::Y * 1.5, 1e-3);
        stage.drive(Vector::NEG_Y * 3.0);
        assert_eq!(stage.tick().animation(), Animation::Fall);
        assert_eq!(stage.until(1.0, |_, now| now.is_on_ground).animation(), Animation::Land);
        assert_eq!(stage.count(|event| matches!(event, Event::HitCeiling { .. })), 1);
        assert_eq!(stage.count(|event| *event == Event::Jumped), 0);
    });
}

#[test]
fn it_rides_without_drift_and_pushes_back_on_a_raft() {
    each_way(|way| {
        let (mut rig, disc) = aboard(empty(way), plate(5.0), disc(2.0));
        rig.set_locomotion(Locomotion::Manual);
        let start = rig.on(disc);
        for _ in 0..600 {
            let now = rig.tick();
            rig.press(|input| input.with_velocity(now.relative_velocity));
        }
        near_point(rig.on(disc), start, 1e-4);
    });
    for order in ORDERS {
        let mut rig = Rig::new([0.0; 3]).order(order).tuned(|c| c.apply_counter_mass = false);
        let free = RigidBodyBuilder::dynamic().gravity_scale(0.0).lock_rotations();
        let raft = rig.body(free, [plate(6.0).mass(140.0)]);
        rig.settle();
        rig.set_locomotion(Locomotion::Manual);
        rig.press(|input| input.with_velocity(Vector::X * 2.0));
        rig.run(2.0);
        rig.stop();
        rig.run(0.5);
        near(rig.world.bodies[raft].translation().x, -4.0 * 70.0 / 210.0, 0.05);
        rig.press(|input| input.with_velocity(Vector::Y * 4.0));
        rig.tick();
        near(rig.world.bodies[raft].linvel().y, -4.0 * 70.0 / 140.0, 0.05);
    }
}
