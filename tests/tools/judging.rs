//! The judge must be able to fail.

use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController};

use crate::judge::{Fault, Judge};

/// Judges a move along X, beside a 1 cm wall at x = 0 that is fixed or kinematic.
fn judge(from: f32, to: f32, is_fixed: bool) -> Result<(), Fault> {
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
        (Vector::new(from, 1.0, 2.0), Vector::new(to, 1.0, 2.0));
    Judge::new(&world, 0.3, 1e-3).check(&world, &snapshots[0], &snapshots[1])
}

#[test]
fn a_path_through_a_wall_fails() {
    for fixed in [true, false] {
        assert_eq!(judge(-1.0, 1.0, fixed), Err(Fault::Crossed { fixed }));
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
