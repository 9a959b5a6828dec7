//! A saved state that is restored in a world whose handles mean other bodies.

use crate::rig::*;

/// Returns the state of a character that rides a shuttle, and whose own body has the second handle.
fn foreign_state() -> SyncState {
    let mut rig = Rig::new([0.0; 3]);
    rig.deck([plate(3.0)], shuttle);
    rig.character.attach_body(&mut rig.world);
    rig.set_filter(InteractionGroups::all().with_memberships(Group::GROUP_5));
    rig.settle();
    rig.run(0.5);
    rig.sync_state()
}

/// Returns a world in which the first handle is a far platform's, and the second is a `kind` of
/// body that is not the character's.
fn other_world(kind: &str) -> (Rig, RigidBodyHandle) {
    let mut rig = Rig::new([0.0; 3]).tuned(|config| config.platform.follow_teleport = true);
    rig.deck([slab([9.0, -1.0, -3.0], [12.0, 0.0, 3.0])], |_| at(0.0, 0.0, 60.0));
    let (place, capsule) = (v(9.0, 0.9, 9.0), ColliderBuilder::capsule_y(0.6, 0.3));
    let stranger = match kind {
        "character" => {
            let mut other = CharacterController::new(CharacterConfig::default(), place).unwrap();
            other.attach_body(&mut rig.world)
        }
        "kinematic" => {
            rig.body(RigidBodyBuilder::kinematic_position_based().translation(place), [capsule])
        }
        "dynamic" => {
            rig.body(RigidBodyBuilder::dynamic().gravity_scale(0.0).translation(place), [capsule])
        }
        _ => rig.body(RigidBodyBuilder::fixed().translation(place), [capsule]),
    };
    rig.fixed(plate(50.0));
    (rig, stranger)
}

/// Describes where a body is, and what its collider is like.
fn describe(rig: &Rig, body: RigidBodyHandle) -> String {
    let (body, collider) = (&rig.world.bodies[body], &rig.world.colliders[rig.collider_of(body)]);
    let groups = (collider.collision_groups(), collider.solver_groups());
    format!("{:?}", (body.position(), body.next_position(), groups, collider.shape().as_capsule()))
}

#[test]
fn no_other_body_is_moved_regrouped_or_removed() {
    type Call = fn(&mut Rig);
    let calls: [Call; 4] = [
        |rig| _ = rig.run(0.2),
        |rig| step_all(std::slice::from_mut(&mut rig.character), &mut rig.world, 0.01).unwrap(),
        |rig| rig.character.detach_body(&mut rig.world),
        |rig| _ = rig.character.attach_body(&mut rig.world),
    ];
    for kind in ["character", "kinematic", "dynamic", "fixed"] {
        for (index, call) in calls.into_iter().enumerate() {
            for has_body in [false, true] {
                println!("{kind}, call {index}, {has_body}");
                let (mut rig, stranger) = other_world(kind);
                let own = has_body.then(|| rig.character.attach_body(&mut rig.world));
                rig.settle();
                let before = describe(&rig, stranger);
                rig.apply_sync_state(&foreign_state()).unwrap();
                rig.apply_sync_state(&foreign_state()).unwrap();
                call(&mut rig);
                rig.run(0.2);
                assert_eq!(describe(&rig, stranger), before);
                assert_ne!(rig.character.body(), Some(stranger));
                if let Some(own) = own.filter(|_| index != 2) {
                    assert_eq!(rig.character.body(), Some(own));
                    near_point(rig.world.bodies[own].translation(), rig.snapshot().position, 1e-4);
                }
            }
        }
    }
}

#[test]
fn a_state_does_not_tie_the_character_to_a_far_body_with_its_platform_s_handle() {
    let (mut rig, _) = other_world("fixed");
    rig.settle();
    let state = foreign_state();
    rig.apply_sync_state(&state).unwrap();
    let start = rig.feet();
    let end = rig.run(1.0);
    assert!(end.is_on_ground && end.foot_position.distance(start) < 3.0, "{end:#?}");
}
