//! Network messages. A released one comes with the state that it gave a character in that release.

use sealegs::net::{Authority, BodyIds, Inputs, Prediction, State};

use super::files::{as_json, fixture, leaves};
use crate::network::untrusted::forged;
use crate::rig::*;

/// The world in which the messages were read: a ship with a wall and a steep bank, and a second body.
fn machine() -> (PhysicsWorld, BodyIds, CharacterController) {
    let mut world = PhysicsWorld::new();
    let mover = RigidBodyBuilder::kinematic_velocity_based;
    let ship = world.insert_body(mover().linvel(Vector::X * 3.0).angvel(Vector::Y * 0.2));
    for part in [
        ColliderBuilder::cuboid(60.0, 0.5, 60.0).translation(Vector::Y * -0.5),
        ColliderBuilder::cuboid(9.0, 9.0, 0.5).translation(Vector::Z * -3.0),
        ColliderBuilder::cuboid(3.0, 0.1, 9.0).translation(Vector::X * 20.0).rotation(Vector::Z),
    ] {
        world.insert_collider(part, Some(ship));
    }
    let other = world.insert_body(mover().translation(Vector::Y * 3.0).linvel(Vector::Z));
    let character = CharacterController::new(CharacterConfig::default(), [0.0; 3]).unwrap();
    (world, BodyIds::from_iter([(1, ship), (300, other)]), character)
}

/// Requires equal states, but for the rounding by which builds with and without SIMD differ.
#[track_caller]
fn assert_same(state: &SyncState, expected: &SyncState) {
    let [state, expected] = [state, expected].map(as_json);
    assert_eq!(leaves(&state, ""), leaves(&expected, ""));
    for pointer in leaves(&expected, "") {
        let [got, wanted] = [&state, &expected].map(|json| json.pointer(&pointer).unwrap());
        let is_near = got.as_f64().zip(wanted.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-5);
        assert!(got == wanted || is_near, "{pointer} is {got}, and not {wanted}");
    }
    for name in ["/values/state/mode/kind", "/values/state/setup/locomotion"] {
        assert_eq!(state.pointer(name).unwrap(), expected.pointer(name).unwrap());
    }
}

#[test]
fn every_kind_of_field_in_a_state_arrives_in_either_version() {
    let released: Vec<(Vec<u8>, SyncState)> =
        postcard::from_bytes(&fixture("13f4efc/state-messages.postcard")).unwrap();
    let present: Vec<State> =
        postcard::from_bytes(&fixture("present/state-messages.postcard")).unwrap();
    assert!(released.len() > 10 && released.len() == present.len());
    for ((bytes, expected), present) in released.into_iter().zip(present) {
        let ((world, ids, mut client), state) = (machine(), State::from_bytes(&bytes).unwrap());
        let mut prediction = Prediction::default();
        prediction.reconcile(&mut client, &world, &ids, &state, |_, _| Ok(())).unwrap();
        assert_same(&client.sync_state(), &expected);
        assert_eq!((bytes[0], state), (1, present));
    }
}

#[test]
fn every_control_arrives_in_either_version() {
    let (bytes, played): (Vec<u8>, Vec<(u32, u32, SyncState)>) =
        postcard::from_bytes(&fixture("13f4efc/inputs-message.postcard")).unwrap();
    let (inputs, (world, ids, mut server)) = (Inputs::from_bytes(&bytes).unwrap(), machine());
    let mut authority = Authority::new(0).unwrap();
    authority.receive(&inputs);
    assert_eq!((bytes[0], played.len()), (1, 16));
    for (number, actions, expected) in played {
        let command = authority.apply(&mut server, &world, &ids);
        assert_eq!((command.number, command.actions), (number, actions));
        assert_same(&server.sync_state(), &expected);
    }
    assert_eq!(postcard::from_bytes(&fixture("present/inputs-message.postcard")), Ok(inputs));
}

#[test]
fn a_forged_message_of_version_1_changes_nothing_or_leaves_a_sound_character() {
    let released: Vec<(Vec<u8>, SyncState)> =
        postcard::from_bytes(&fixture("13f4efc/state-messages.postcard")).unwrap();
    let (mut rng, (mut world, ids, fresh), mut opened) =
        (fastrand::Rng::with_seed(1), machine(), 0);
    for (bytes, _) in released.iter().cycle().take(3000) {
        let edits = [0; 2].map(|_| (rng.usize(..), rng.u8(..)));
        let Ok(state) = State::from_bytes(&forged("state", bytes.clone(), &edits)) else {
            continue;
        };
        let mut client = fresh.clone();
        match Prediction::default().reconcile(&mut client, &world, &ids, &state, |_, _| Ok(())) {
            Ok(_) => opened += 1,
            Err(_) => assert_eq!(client.sync_state(), fresh.sync_state()),
        }
        client.step(&mut world, 1.0 / 60.0).unwrap();
        assert!((client.position() + client.velocity()).is_finite());
    }
    assert!(opened > 100, "{opened}");
}
