//! A character saved in each mode.

use serde::{Deserialize, Serialize};

use super::files::{assert_keeps, open};
use crate::rig::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct SavedCharacter {
    config: CharacterConfig,
    state: SyncState,
}

/// Replaces the rig's character with the saved one. The held input comes from the file too.
fn restore(rig: &mut Rig, name: &str, mode: Mode) -> Snapshot {
    let (saved, seen): (SavedCharacter, _) = open(name);
    rig.character = CharacterController::new(saved.config, [99.0; 3]).unwrap();
    rig.apply_sync_state(&saved.state).unwrap();
    assert_eq!(rig.sync_state(), saved.state);
    assert_keeps(&seen, &rig.snapshot());
    assert_eq!(rig.snapshot().mode, mode);
    rig.log.clear();
    rig.snapshot()
}

#[test]
fn a_character_that_has_never_stepped_falls_along_its_own_gravity() {
    let mut rig = Rig::new([0.0; 3]);
    rig.set_gravity([G, 0.0, 0.0]).unwrap();
    let start = restore(&mut rig, "unstarted", Mode::Air);
    near_point(rig.tick().up_axis, Vector::NEG_X, 1e-6);
    near_point(rig.run(1.0 - rig.dt).position - start.position, [0.5 * G, 0.0, 0.0], 1e-3);
}

#[test]
fn a_runner_runs_on_and_moves_its_own_body() {
    let mut rig = Rig::on_floor().tuned(|config| config.max_run_vel = 6.0);
    let body = rig.character.attach_body(&mut rig.world);
    rig.settle();
    rig.go(v(0.6, 0.0, 0.8), 6.0);
    rig.run(1.0);
    let start = restore(&mut rig, "running", Mode::Ground);
    let end = rig.run_grounded(1.0);
    near_point(end.position - start.position, [3.6, 0.0, 4.8], 1e-3);
    near_point(rig.world.bodies[body].translation(), end.position, 1e-4);
    assert_eq!(rig.log, []);
}

#[test]
fn a_jump_from_a_train_reaches_its_apex_and_lands_where_it_began() {
    let (mut rig, train) = aboard(Rig::new([0.0; 3]), plate(9.0), steady(Vector::X * 10.0));
    rig.run(0.2);
    rig.jump();
    rig.run(0.05);
    assert!(restore(&mut rig, "jumping", Mode::Air).just_jumped);
    let mut highest = 0.0_f32;
    rig.until(1.1, |_, now| {
        highest = highest.max(now.foot_position.y);
        now.is_on_ground
    });
    near(highest, APEX, 0.01 * APEX);
    near_point(rig.on(train), [3.0, REACH, 0.0], 0.01);
}

#[test]
fn a_crouched_character_stays_down_until_it_is_out_from_under_a_roof() {
    let mut rig = Rig::on_floor();
    rig.fixed(slab([1.0, 1.4, -3.0], [3.0, 2.0, 3.0]));
    rig.settle();
    rig.go(Vector::X, 5.0);
    rig.press(|input| input.with_crouch(true));
    rig.run(1.5);
    rig.press(|input| input.with_crouch(false));
    let start = restore(&mut rig, "crouched", Mode::Ground);
    let end = rig.watch(1.0, |_, _, now| assert!(now.is_crouching));
    near_point(end.position - start.position, Vector::X, 1e-3);
    assert!(rig.until(2.0, |_, now| !now.is_crouching).position.x > 3.0);
}

#[test]
fn a_rider_on_a_disc_does_not_drift() {
    let (mut rig, deck) = aboard(Rig::new([0.0; 3]), plate(6.0), disc(1.5));
    rig.run(1.0);
    restore(&mut rig, "disc", Mode::Ground);
    let end = rig.watch(5.0, |rig, _, _| near_point(rig.on(deck), [3.0, REACH, 0.0], 1e-4));
    near(end.rotation.angle_between(*rig.world.bodies[deck].rotation()), 0.0, 1e-3);
    assert_eq!(rig.log, []);
}

#[test]
fn a_deck_that_seemed_to_teleport_is_found_to_be_fast() {
    let (mut rig, deck) = aboard(Rig::new([0.0; 3]), plate(6.0), steady(Vector::X * 180.0));
    rig.tick();
    restore(&mut rig, "teleported", Mode::Ground);
    near_point(rig.run_grounded(0.1).platform_velocity, [180.0, 0.0, 0.0], 0.01);
    near_point(rig.on(deck), [3.0, REACH, 0.0], 1e-4);
    assert_eq!(rig.log, []);
}

#[test]
fn a_walker_on_a_raft_shares_its_momentum_with_the_raft() {
    for (name, order) in [("raft", ORDERS[0]), ("raft-after-world", ORDERS[1])] {
        let mut rig = Rig::new([-4.0, 0.0, 0.0]).order(order);
        let locks = LockedAxes::ROTATION_LOCKED | LockedAxes::TRANSLATION_LOCKED_Y;
        let raft =
            rig.body(RigidBodyBuilder::dynamic().locked_axes(locks), [plate(9.0).mass(140.0)]);
        rig.settle();
        rig.go(Vector::X, 3.0);
        rig.run(0.5);
        restore(&mut rig, name, Mode::Ground);
        // A 70 kg walker at 3 m/s over a 140 kg raft drives it back at 1 m/s.
        rig.watch(1.0, |rig, _, _| near(rig.world.bodies[raft].linvel().x, -1.0, 0.01));
        rig.stop();
        rig.run_grounded(0.5);
        near(rig.world.bodies[raft].linvel().x, 0.0, 0.01);
    }
}

#[test]
fn a_knocked_character_slides_to_a_stop() {
    let mut rig = Rig::on_floor();
    rig.settle();
    rig.press(|input| input.with_velocity(Vector::ZERO));
    rig.set_velocity([6.0, 0.0, 0.0]).unwrap();
    restore(&mut rig, "knocked", Mode::Ground);
    // Speed decays at 60 × the grip factor × the friction, which is 15, per second.
    near(rig.run_grounded(2.0).position.x, 6.0 / 15.0, 1e-3);
}

#[test]
fn a_crushed_character_is_not_reported_twice() {
    let mut rig = Rig::on_floor();
    rig.deck([slab([-3.0, 0.0, -3.0], [3.0, 1.0, 3.0])], |t| at(0.0, 2.0 - t.min(0.3), 0.0));
    rig.settle();
    rig.run(0.25);
    restore(&mut rig, "crushed", Mode::Ground);
    rig.watch(0.5, |_, _, now| assert!(now.is_crushed));
    assert_eq!(rig.log, []);
}

#[test]
fn a_slide_down_a_steep_slope_goes_on_against_the_stick() {
    let mut rig = Rig::new([0.0, 0.4, 0.0]);
    rig.fixed(ramp(Vector::ZERO, 60.0, 50.0));
    rig.go(Vector::X, 0.0);
    rig.run(0.5);
    rig.go(Vector::X, 5.0);
    let start = restore(&mut rig, "steep-slope", Mode::Air);
    let gained = rig.run(1.0).linear_velocity.length() - start.linear_velocity.length();
    near(gained, G * 60_f32.to_radians().sin(), 0.01);
}

/// A character with every hold switched on, facing a climbable tower that moves along Z.
fn at_a_tower(height: f32) -> (Rig, RigidBodyHandle) {
    let mut rig = Rig::new([3.0 - REACH, 0.0, 0.0]).tuned(|config| {
        (config.wall.slide, config.wall.jump) = (true, true);
        (config.climb.ledges, config.climb.ladders) = (true, true);
    });
    let parts = [slab([3.0, 0.0, -4.0], [9.0, height, 4.0]), plate(20.0)];
    let tower = rig.deck(parts, steady(Vector::Z * 1.5));
    rig.settle();
    rig.run(0.1);
    rig.go(Vector::X, 5.0);
    (rig, tower)
}

#[test]
fn a_jump_that_was_pressed_beside_a_wall_pushes_off_it() {
    let (mut rig, _) = at_a_tower(30.0);
    rig.jump();
    rig.run(0.3);
    rig.stop();
    rig.jump();
    restore(&mut rig, "beside-wall", Mode::Air);
    near_point(rig.tick().linear_velocity, [-4.0, 5.0 - G * rig.dt, 1.5], 1e-3);
}

#[test]
fn a_wall_slide_goes_on_at_its_speed_down_to_the_floor() {
    let (mut rig, tower) = at_a_tower(30.0);
    rig.apply_impulse(Vector::Y * 70.0 * 9.0).unwrap();
    rig.run(1.3);
    restore(&mut rig, "wall-slide", Mode::WallSlide);
    let start = rig.on(tower);
    rig.run(1.0);
    near_point(rig.on(tower) - start, [0.0, -1.5, 0.0], 1e-3);
    near(rig.until(3.0, |_, now| now.is_on_ground).foot_position.y, 0.0, 1e-3);
}

#[test]
fn a_ladder_is_climbed_to_the_top() {
    let (mut rig, tower) = at_a_tower(6.0);
    rig.rule(rig.collider_of(tower), Surface::default().with_climbable(true));
    rig.press(|input| input.with_grab(true));
    rig.run(1.0);
    restore(&mut rig, "ladder", Mode::Ladder);
    let start = rig.on(tower);
    rig.run(1.0);
    near_point(rig.on(tower) - start, [0.0, 2.0, 0.0], 1e-3);
    near(rig.until(3.0, |_, now| now.is_on_ground).foot_position.y, 6.0, 1e-3);
}

fn hanging() -> (Rig, RigidBodyHandle) {
    let (mut rig, tower) = at_a_tower(2.9);
    rig.press(|input| input.with_grab(true));
    rig.jump();
    rig.run(1.0);
    (rig, tower)
}

#[test]
fn a_character_on_a_ledge_hangs_on_and_can_climb_up() {
    let (mut rig, tower) = hanging();
    restore(&mut rig, "ledge-hang", Mode::LedgeHang);
    let start = rig.on(tower);
    rig.watch(2.0, |rig, _, _| near_point(rig.on(tower), start, 1e-3));
    rig.jump();
    near(rig.until(2.0, |_, now| now.is_on_ground).foot_position.y, 2.9, 1e-3);
}

#[test]
fn a_climb_over_a_ledge_is_finished() {
    let (mut rig, _) = hanging();
    rig.jump();
    rig.run(0.3);
    restore(&mut rig, "ledge-climb", Mode::LedgeClimb);
    near(rig.until(2.0, |_, now| now.is_on_ground).foot_position.y, 2.9, 1e-3);
}

#[test]
fn a_swimmer_swims_on_across_the_current() {
    let mut rig = Rig::new([0.0; 3]);
    rig.set_locomotion(Locomotion::Swim);
    rig.set_water_velocity([0.0, 0.0, 1.5]).unwrap();
    rig.go(Vector::X, 5.0);
    rig.run(3.0);
    let start = restore(&mut rig, "swimming", Mode::Air);
    near_point(rig.run(1.0).position - start.position, [2.0, 0.0, 1.5], 1e-3);
}

#[test]
fn a_flyer_flies_on_through_what_its_filter_leaves_out() {
    let mut rig = Rig::new([0.0; 3]);
    let others = InteractionGroups::all().with_memberships(Group::GROUP_2);
    rig.fixed(slab([9.0, -20.0, -9.0], [9.1, 20.0, 9.0]).collision_groups(others));
    let cargo = rig.body(RigidBodyBuilder::fixed(), [slab([10.0, -20.0, -9.0], [10.1, 20.0, 9.0])]);
    let groups = InteractionGroups::all().with_filter(Group::GROUP_1);
    rig.set_filter(Filter::from(groups).with_ignored_body(cargo));
    rig.set_locomotion(Locomotion::Fly);
    rig.go(v(0.8, 0.6, 0.0), 5.0);
    rig.run(1.0);
    let start = restore(&mut rig, "flying", Mode::Air);
    near_point(rig.run(1.0).position - start.position, [6.4, 4.8, 0.0], 1e-3);
}
