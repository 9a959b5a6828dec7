//! Walls, ledges and ladders, on a body that moves and turns.

use crate::rig::*;

const SPIN: f32 = 0.4;
const DRIFT: Vector = Vector::new(1.5, 0.3, 0.0);

fn all_holds(config: &mut CharacterConfig) {
    (config.wall.slide, config.wall.jump, config.climb.ledges, config.climb.ladders) =
        (true, true, true, true);
}

/// A moving, turning tower with a floor, and the character at its wall, which faces -X at x = 3.
fn tower(way: Way, height: f32, tune: fn(&mut CharacterConfig)) -> (Rig, RigidBodyHandle) {
    let mut rig = Rig::new([3.0 - REACH, 0.0, 0.0]).way(way).tuned(tune);
    let parts = [slab([3.0, 0.0, -4.0], [9.0, height, 4.0]), plate(20.0)];
    let tower = rig.deck(parts, |t| steady(DRIFT)(t) * disc(SPIN)(t));
    rig.settle();
    rig.run(0.1);
    (rig, tower)
}

/// Steers at the wall, wherever it has turned to, until `done`.
#[track_caller]
fn lean_until(
    rig: &mut Rig,
    tower: RigidBodyHandle,
    seconds: f32,
    done: impl Fn(&Rig, &Snapshot) -> bool,
) -> Snapshot {
    let end = rig.time + f64::from(seconds);
    loop {
        rig.go(*rig.world.bodies[tower].rotation() * Vector::X, 5.0);
        let now = rig.tick();
        if done(rig, &now) {
            return now;
        }
        assert!(rig.time < end, "still waiting: {now:#?}");
    }
}

fn tower_velocity(rig: &Rig, tower: RigidBodyHandle) -> Vector {
    DRIFT
        + (Vector::Y * SPIN).cross(rig.snapshot().position - rig.world.bodies[tower].translation())
}

fn stays_in_place_across(rig: &mut Rig, tower: RigidBodyHandle, mode: Mode, seconds: f32) -> f32 {
    let start = rig.on(tower);
    rig.watch(seconds, |rig, _, now| {
        assert_eq!((now.mode, now.stand_body, now.is_on_ground), (mode, Some(tower), false));
        near_point(flat(rig.on(tower)), flat(start), 1e-3);
    });
    rig.on(tower).y - start.y
}

fn jumps_off_with_the_tower_s_velocity(rig: &mut Rig, tower: RigidBodyHandle) {
    let away = *rig.world.bodies[tower].rotation() * Vector::NEG_X;
    let expected = tower_velocity(rig, tower) + away * 4.0 + Vector::Y * (5.0 - G * rig.dt);
    rig.stop();
    rig.jump();
    near_point(rig.tick().linear_velocity, expected, 0.01 * expected.length());
}

#[test]
fn holds_are_off_by_default() {
    let (mut rig, tower) = tower(Way::default(), 2.6, |_| {});
    rig.rule(rig.collider_of(tower), Surface::default().with_climbable(true));
    rig.press(|input| input.with_grab(true));
    rig.jump();
    lean_until(&mut rig, tower, 1.1, |_, now| now.is_on_ground);
    assert_eq!(rig.count(|event| matches!(event, Event::HoldChanged { .. })), 0);
}

#[test]
fn slides_down_a_wall_and_jumps_from_it() {
    each_way(|way| {
        let (mut rig, tower) = tower(way, 30.0, all_holds);
        rig.apply_impulse(Vector::Y * 70.0 * 9.0).unwrap();
        lean_until(&mut rig, tower, 1.2, |_, now| now.mode == Mode::WallSlide);
        rig.run(0.3);
        near(stays_in_place_across(&mut rig, tower, Mode::WallSlide, 1.0), -1.5, 0.01);
        jumps_off_with_the_tower_s_velocity(&mut rig, tower);
    });
}

#[test]
fn a_wall_slide_ends_on_the_floor_or_by_steering_away() {
    for steers_away in [false, true] {
        let (mut rig, tower) = tower(Way::default(), 30.0, all_holds);
        rig.jump();
        lean_until(&mut rig, tower, 1.0, |_, now| now.mode == Mode::WallSlide);
        if steers_away {
            rig.go(Vector::NEG_X, 5.0);
        }
        let end = rig.until(2.0, |_, now| now.mode != Mode::WallSlide);
        assert_eq!(end.mode, if steers_away { Mode::Air } else { Mode::Ground });
    }
}

#[test]
fn wall_jumps_without_sliding() {
    each_way(|way| {
        let (mut rig, tower) = tower(way, 30.0, |config| config.wall.jump = true);
        rig.jump();
        lean_until(&mut rig, tower, 1.0, |_, now| now.is_falling);
        rig.stop();
        rig.jump();
        let end = rig.tick();
        near(end.vertical_speed, 5.0 - G * rig.dt, 0.01);
        near_point(end.platform_velocity, tower_velocity(&rig, tower), 0.06);
    });
}

#[test]
fn hangs_from_a_ledge_then_climbs_up_or_lets_go() {
    each_way(|way| {
        for climbs in [true, false] {
            let (mut rig, tower) = tower(way, 2.9, all_holds);
            rig.press(|input| input.with_grab(true));
            rig.jump();
            lean_until(&mut rig, tower, 1.0, |_, now| now.mode == Mode::LedgeHang);
            near(stays_in_place_across(&mut rig, tower, Mode::LedgeHang, 10.0), 0.0, 1e-3);
            let expected = tower_velocity(&rig, tower) - Vector::Y * G * rig.dt;
            if climbs {
                rig.jump();
                rig.until(2.0, |_, now| now.is_on_ground);
                near_point(rig.on(tower).with_z(0.0), [3.16, 2.9 + REACH, 0.0], 0.01);
            } else {
                rig.stop();
                near_point(rig.tick().linear_velocity, expected, 0.01 * expected.length());
            }
        }
    });
}

#[test]
fn a_ledge_out_of_reach_or_with_no_room_is_not_climbed() {
    let (mut rig, tower) = tower(Way::default(), 3.2, |config| config.climb.ledges = true);
    rig.press(|input| input.with_grab(true));
    rig.jump();
    lean_until(&mut rig, tower, 1.1, |_, now| now.is_on_ground);

    let mut rig = Rig::on_floor().tuned(all_holds);
    rig.fixed(slab([REACH, 0.0, -4.0], [9.0, 2.9, 4.0]));
    rig.fixed(slab([-9.0, 4.0, -4.0], [9.0, 4.1, 4.0]));
    rig.settle();
    rig.press(|input| input.with_grab(true));
    rig.jump();
    rig.until(1.0, |_, now| now.mode == Mode::LedgeHang);
    rig.jump();
    assert_eq!(rig.watch(3.0, |_, _, now| assert!(now.position.y < 3.1)).mode, Mode::LedgeHang);
}

#[test]
fn climbs_a_ladder_to_the_top_or_back_down_or_jumps_off() {
    each_way(|way| {
        for ending in 0..3 {
            let (mut rig, tower) = tower(way, 6.0, all_holds);
            rig.rule(rig.collider_of(tower), Surface::default().with_climbable(true));
            rig.press(|input| input.with_grab(true));
            lean_until(&mut rig, tower, 0.1, |_, now| now.mode == Mode::Ladder);
            near(stays_in_place_across(&mut rig, tower, Mode::Ladder, 1.5), 3.0, 0.01);
            rig.press(|input| input.with_joystick(0.0, 0.0));
            near(stays_in_place_across(&mut rig, tower, Mode::Ladder, 5.0), 0.0, 1e-3);
            if ending == 2 {
                jumps_off_with_the_tower_s_velocity(&mut rig, tower);
                continue;
            }
            rig.press(|input| input.with_joystick(0.0, [1.0, -1.0][ending]));
            rig.until(3.0, |_, now| now.is_on_ground);
            near(rig.on(tower).y - REACH, [6.0, 0.0][ending], 1e-3);
        }
    });
}
