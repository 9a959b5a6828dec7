//! The judge must be able to fail.

use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController};

use testbed::judge::{Fault, Judge};

/// Judges a move along X, beside a 1 cm wall at x = 0 that is fixed or kinematic.
fn judge(from: f32, to: f32, is_fixed: bool) -> Result<(), Fault> {
    judge_at(from, to, is_fixed, 2.0, false)
}

/// Does the same at this `z`, where the wall ends at z = 5.
fn judge_at(from: f32, to: f32, is_fixed: bool, z: f32, is_on_ground: bool) -> Result<(), Fault> {
    let mut world = PhysicsWorld::new();
    let body = if is_fixed {
        RigidBodyBuilder::fixed()
    } else {
        RigidBodyBuilder::kinematic_position_based()
    };
    world.insert(body, ColliderBuilder::cuboid(0.005, 5.0, 5.0));
    let mut snapshots = [from, to].map(|_| {
        CharacterController::new(CharacterConfig::default(), [0.0; 3]).unwrap().snapshot()
    });
    (snapshots[0].position, snapshots[1].position) =
        (Vector::new(from, 1.0, z), Vector::new(to, 1.0, z));
    snapshots[0].is_on_ground = is_on_ground;
    Judge::new(&world, 0.3, 1e-3).check(&world, &snapshots[0], &snapshots[1])
}

#[test]
fn a_path_through_a_wall_fails() {
    for fixed in [true, false] {
        assert_eq!(judge(-1.0, 1.0, fixed), Err(Fault::Crossed { fixed }));
    }
}

#[test]
fn a_dash_over_the_ground_fails_unless_it_could_have_gone_round_the_wall() {
    for fixed in [true, false] {
        assert_eq!(judge_at(-1.0, 1.0, fixed, 4.0, true), Err(Fault::Crossed { fixed }));
        assert_eq!(judge_at(-1.0, 1.0, fixed, 4.5, true), Ok(()));
        assert_eq!(judge_at(-1.0, 1.0, fixed, 4.5, false), Err(Fault::Crossed { fixed }));
    }
}

#[test]
fn an_overlap_fails_only_past_a_millimetre() {
    for is_fixed in [true, false] {
        assert_eq!(judge(-1.0, -0.3045, is_fixed), Ok(()));
        assert!(
            matches!(judge(-1.0, -0.303, is_fixed), Err(Fault::Overlap { depth }) if (depth - 0.002).abs() < 1e-6)
        );
    }
}

#[test]
fn a_position_that_is_not_finite_fails() {
    assert_eq!(judge(-1.0, f32::NAN, true), Err(Fault::NotFinite));
}
