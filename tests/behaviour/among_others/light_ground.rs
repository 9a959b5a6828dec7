//! Dynamic ground that is much lighter than the character, or that is in several pieces.

use super::each_rig;
use crate::rig::*;

/// Adds a plank 4 m long that can tip by 0.25 rad about its middle, and whose top is at y = 0.
pub fn plank(rig: &mut Rig, mass: f32, is_hinged: bool) -> RigidBodyHandle {
    rig.fixed(slab([-9.0, -1.5, -9.0], [9.0, -0.6, 9.0]));
    let middle = Vector::Y * -0.05;
    let locks = match is_hinged {
        true => LockedAxes::empty(),
        false => LockedAxes::all() - LockedAxes::ROTATION_LOCKED_Z,
    };
    let body = RigidBodyBuilder::dynamic().translation(middle).locked_axes(locks);
    let plank = rig.body(body, [ColliderBuilder::cuboid(2.0, 0.05, 0.5).mass(mass)]);
    if is_hinged {
        let pivot = rig.body(RigidBodyBuilder::fixed().translation(middle), []);
        rig.world.insert_impulse_joint(pivot, plank, RevoluteJointBuilder::new(Vector::Z));
    }
    plank
}

/// Returns how far the plank's +X end has tipped down.
fn tilt(rig: &Rig, plank: RigidBodyHandle) -> f32 {
    -rig.world.bodies[plank].rotation().to_scaled_axis().z
}

#[test]
fn a_plank_that_is_pivoted_by_locked_axes_tips_as_a_hinged_one_does() {
    for mass in [2.0, 20.0, 200.0] {
        let mut times = [Vec::new(), Vec::new()];
        for (is_hinged, times) in [false, true].into_iter().zip(&mut times) {
            each_rig([1.5, 0.0, 0.0], |mut rig| {
                let plank = plank(&mut rig, mass, is_hinged);
                rig.until(3.0, |rig, _| tilt(rig, plank) > 0.2);
                times.push(rig.time as f32);
            });
        }
        times[0]
            .iter()
            .zip(&times[1])
            .for_each(|(&locked, &hinged)| near(locked, hinged, 0.05 * hinged));
    }
}

#[test]
fn a_loose_counterweight_on_a_light_plank_wins_if_it_is_heavier() {
    for (mass, weight, side) in
        [(5.0, 80.0, -1.0), (5.0, 60.0, 1.0), (3.0, 100.0, -1.0), (30.0, 80.0, -1.0)]
    {
        println!("{weight} kg on {mass} kg");
        each_rig([1.5, 0.0, 0.0], |mut rig| {
            let plank = plank(&mut rig, mass, true);
            let load = RigidBodyBuilder::dynamic().translation(v(-1.5, 0.25, 0.0));
            let load = rig.body(load, [ColliderBuilder::cuboid(0.25, 0.25, 0.25).mass(weight)]);
            rig.run(0.2);
            rig.run_grounded(6.0);
            let place = rig.world.bodies[plank]
                .position()
                .inverse_transform_point(rig.world.bodies[load].translation());
            near(tilt(&rig, plank) * side, 0.25, 0.02);
            near_point(place, [-1.5, 0.3, 0.0], if side < 0.0 { 0.05 } else { 0.2 });
        });
    }
}

/// Hangs a bridge of `count` planks, each 0.5 m long, from banks whose tops are at y = 0. It starts
/// at the origin, and sags in an arc that leaves each bank at `angle`.
pub fn bridge(rig: &mut Rig, count: usize, mass: f32, angle: f32) -> f32 {
    let mut last =
        rig.body(RigidBodyBuilder::fixed(), [slab([-9.0, -1.0, -2.0], [-0.02, 0.0, 2.0])]);
    let (mut joint, mut last_end) = (Vector::Y * -0.04, Vector::Y * -0.04);
    let mut hinge = |rig: &mut Rig, next, start: Vector, end: Vector| {
        let hinge =
            RevoluteJointBuilder::new(Vector::Z).local_anchor1(last_end).local_anchor2(start);
        rig.world.insert_impulse_joint(last, next, hinge.contacts_enabled(false));
        (last, last_end) = (next, end);
    };
    for n in 0..count {
        let turn = Rotation::from_rotation_z(angle * ((2 * n + 1) as f32 / count as f32 - 1.0));
        let half = turn * Vector::X * 0.25;
        let body = RigidBodyBuilder::dynamic().pose(Pose::from_parts(joint + half, turn));
        let plank = rig.body(body, [ColliderBuilder::cuboid(0.23, 0.04, 0.6).mass(mass)]);
        hinge(rig, plank, Vector::X * -0.25, Vector::X * 0.25);
        joint += 2.0 * half;
    }
    let far = rig.body(
        RigidBodyBuilder::fixed(),
        [slab([joint.x + 0.02, -1.0, -2.0], [joint.x + 9.0, 0.0, 2.0])],
    );
    hinge(rig, far, joint, Vector::ZERO);
    joint.x
}

#[test]
fn a_bridge_of_light_planks_is_crossed_without_a_lurch() {
    for (count, mass, angle, speed) in [
        (10, 2.0, 0.0, 2.0),
        (10, 2.0, 0.3, 2.0),
        (20, 2.0, 0.15, 5.0),
        (6, 2.0, 0.2, 0.7),
        (10, 20.0, 0.2, 2.0),
    ] {
        println!("{count} planks of {mass} kg, sagging by {angle}, at {speed} m/s");
        each_rig([-1.5, 0.0, 0.0], |mut rig| {
            let length = bridge(&mut rig, count, mass, angle);
            rig.run(2.0);
            rig.go(Vector::X, speed);
            rig.run(0.3);
            rig.log.clear();
            let mut last_rise = 0.0;
            while rig.feet().x < length + 0.5 {
                let (before, now) = (rig.snapshot(), rig.tick());
                let moved = (now.position - before.position) / rig.dt;
                // A bridge that sags is climbed at up to 40°, and swings under its load.
                near(moved.x / speed, 1.0, 0.35);
                near(moved.y, std::mem::replace(&mut last_rise, moved.y), 0.5 * speed);
                assert!(now.is_on_ground);
            }
            assert_eq!(
                rig.count(|event| matches!(event, Event::PlatformChanged { .. })),
                count + 1
            );
        });
    }
}

#[test]
fn a_bridge_of_light_planks_comes_to_rest_after_a_landing() {
    for angle in [0.0, 0.3] {
        each_rig([-1.5, 0.0, 0.0], |mut rig| {
            let length = bridge(&mut rig, 10, 2.0, angle);
            rig.run(3.0);
            rig.teleport([0.43 * length, 0.3 + STANDING, 0.0]).unwrap();
            rig.until(1.0, |_, now| now.is_on_ground);
            rig.run_grounded(1.0);
            let mut highest = f32::MIN;
            let rest = rig.watch(5.0, |_, _, now| highest = highest.max(now.position.y)).position;
            near(highest, rest.y, 0.03);
            rig.watch(2.0, |_, before, now| near_point(now.position, before.position, 1e-4));
        });
    }
}

/// Adds a raft 4 m wide, on springs of 4,000 N/m, with its top's middle at `x`. With no mass it is a
/// quay.
fn raft(rig: &mut Rig, x: f32, mass: f32, tilts: bool) -> RigidBodyHandle {
    let mooring = rig.body(RigidBodyBuilder::fixed().translation(Vector::X * x), []);
    let kind = if mass > 0.0 { RigidBodyBuilder::dynamic() } else { RigidBodyBuilder::fixed() };
    let raft =
        rig.body(kind.translation(Vector::X * x).gravity_scale(0.0), [plate(2.0).mass(mass)]);
    let free =
        JointAxesMask::LIN_Y | if tilts { JointAxesMask::ANG_Z } else { JointAxesMask::empty() };
    let afloat = GenericJointBuilder::new(JointAxesMask::LOCKED_FIXED_AXES - free)
        .motor_model(JointAxis::LinY, MotorModel::ForceBased)
        .motor_position(JointAxis::LinY, 0.0, 4000.0, 600.0)
        .motor_model(JointAxis::AngZ, MotorModel::ForceBased)
        .motor_position(JointAxis::AngZ, 0.0, 30_000.0, 3000.0);
    rig.world.insert_impulse_joint(mooring, raft, afloat);
    raft
}

#[test]
fn the_seam_of_two_rafts_is_crossed_with_one_change_of_platform() {
    for (masses, gap, tilts) in [
        ([140.0, 140.0], 0.02, false),
        ([140.0, 400.0], 0.1, false),
        ([300.0, 300.0], 0.05, true),
        ([0.0, 140.0], 0.05, false),
    ] {
        for speed in [0.3, 2.0, 5.0] {
            println!("{masses:?} kg, {gap} apart, tilting: {tilts}, at {speed} m/s");
            each_rig([-1.5, 0.0, 0.0], |mut rig| {
                let rafts = [(masses[0], -1.0), (masses[1], 1.0)]
                    .map(|(mass, side)| raft(&mut rig, side * (2.0 + gap / 2.0), mass, tilts));
                rig.run(3.0);
                for (side, raft) in [(1.0, rafts[1]), (-1.0, rafts[0])] {
                    rig.log.clear();
                    rig.go(Vector::X * side, speed);
                    rig.until(20.0, |_, now| now.position.x * side > 1.0);
                    rig.stop();
                    assert_eq!(rig.run(2.0).stand_body, Some(raft));
                    assert!(
                        matches!(rig.log[..], [Event::PlatformChanged { .. }]),
                        "{:?}",
                        rig.log
                    );
                }
            });
        }
    }
}

#[test]
fn two_rafts_share_the_weight_of_a_character_that_stands_on_their_seam() {
    for (gap, tilts) in [(0.02, false), (0.1, false), (0.05, true)] {
        for stop in [-0.05, -0.02, -0.01, 0.0, 0.03] {
            println!("{gap} apart, tilting: {tilts}, standing at {stop}");
            each_rig([-1.0, 0.0, 0.0], |mut rig| {
                let rafts =
                    [-1.0, 1.0].map(|side| raft(&mut rig, side * (2.0 + gap / 2.0), 140.0, tilts));
                rig.go(Vector::X, 0.3);
                rig.until(20.0, |_, now| now.position.x > stop);
                rig.stop();
                rig.run(5.0);
                rig.log.clear();
                rig.watch(3.0, |_, before, now| near_point(now.position, before.position, 1e-3));
                assert_eq!(rig.log, []);
                let sag = 0.5 * 70.0 * G / 4000.0;
                rafts.iter().for_each(|&raft| {
                    near(-rig.world.bodies[raft].translation().y, sag, 0.1 * sag)
                });
            });
        }
    }
}
