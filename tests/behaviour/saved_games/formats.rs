//! Files that stand alone, and the version at the front of a state.

use serde_json::Value;

use super::files::{assert_keeps, fixture};
use crate::rig::*;

#[test]
fn the_version_1_fixtures_open_whole() {
    let text = fixture("config-v1.toml");
    let config: CharacterConfig = toml::from_slice(&text).unwrap();
    assert_keeps(&toml::from_slice(&text).unwrap(), &config);

    let text = fixture("state-v1.json");
    let state: SyncState = serde_json::from_slice(&text).unwrap();
    assert_keeps(&serde_json::from_slice(&text).unwrap(), &state);
    assert_eq!(postcard::from_bytes(&fixture("state-v1.postcard")), Ok(state.clone()));
    let mut character = CharacterController::new(config, [0.0; 3]).unwrap();
    character.apply_sync_state(&state).unwrap();
    assert!(character.snapshot().is_on_platform);

    let text = fixture("perch-v1.json");
    let perch: (perch::PercherState, perch::PerchSpot) = serde_json::from_slice(&text).unwrap();
    assert_keeps(&serde_json::from_slice(&text).unwrap(), &perch);
}

#[test]
fn a_state_from_a_newer_release_is_refused_by_its_version() {
    let newer = r#"{ "format_version": 99, "state": { "laid": "out differently" } }"#;
    let error = serde_json::from_str::<SyncState>(newer).unwrap_err().to_string();
    assert!(error.contains("format version 99") && error.contains("newer release"), "{error}");
    let newer = [&[99], &fixture("state-v1.postcard")[1..]].concat();
    assert_eq!(postcard::from_bytes::<SyncState>(&newer), Err(postcard::Error::SerdeDeCustom));
}

/// A character that has outgrown its place on a smoothed deck, on the tick after taking a step.
fn outgrown_character() -> CharacterController {
    let mut rig = Rig::new([0.0; 3]).tuned(|config| {
        (config.platform.velocity_smoothing, config.movement.min_tread_depth) = (0.2, 0.05);
        config.jump.add_slope_rise = false;
    });
    let parts = [plate(9.0), slab([0.5, 0.0, -9.0], [9.0, 0.2, 9.0])];
    rig.deck(parts, |t| at(0.0, 0.0, (t * 20.0).floor() * 0.1));
    rig.go(Vector::X, 2.0);
    rig.until(2.0, |_, now| now.step_offset < -0.05);
    rig.tuned(|config| config.capsule_radius = 0.4).character
}

/// A character that uses every modifier and every opt-in setting at once.
fn character_with_its_own_moves() -> CharacterController {
    let (mut rig, ship) = crate::own_moves::saving::scene(StepOrder::BeforeWorld);
    let other = rig.deck([], shuttle);
    rig.set_reference_body(Some(ship));
    rig.mount(ship, Pose::new(Vector::Y, Vector::X * 0.4)).unwrap();
    rig.add_move(LayeredMove::add(Vector::X, 1.0).with_finish_velocity(Vector::Y)).unwrap();
    rig.set_locomotion(Locomotion::Manual);
    rig.set_external_acceleration(Vector::Z).unwrap();
    rig.set_water_level(Some(-1.0)).unwrap();
    rig.run(0.2);
    rig.mount(other, Pose::IDENTITY).unwrap();
    rig.set_reference_body(Some(other));
    rig.shift_origin(Vector::X * 100.0).unwrap();
    rig.character
}

#[test]
fn the_version_2_fixtures_open_whole() {
    let characters = [outgrown_character(), character_with_its_own_moves()];
    for (name, character) in ["outgrown", "own-moves"].into_iter().zip(characters) {
        let text = fixture(&format!("v2/{name}.json"));
        let saved: (CharacterConfig, SyncState) = serde_json::from_slice(&text).unwrap();
        assert_keeps(&serde_json::from_slice(&text).unwrap(), &saved);
        let mut restored = CharacterController::new(saved.0.clone(), [0.0; 3]).unwrap();
        restored.apply_sync_state(&saved.1).unwrap();
        assert_eq!((restored.config(), restored.seat()), (character.config(), character.seat()));
        assert!(restored.moves().map(|(id, _)| id).eq(character.moves().map(|(id, _)| id)));
        near_point(restored.snapshot().position, character.snapshot().position, 1e-3);
        assert_eq!(postcard::from_bytes(&fixture(&format!("v2/{name}.postcard"))), Ok(saved));
    }
}

/// A world in which a bystander's body has the first handle, and a walker's has the second.
fn two_characters_with_bodies() -> (Rig, RigidBodyHandle) {
    let mut rig = Rig::on_floor();
    let mut bystander =
        CharacterController::new(rig.config().clone(), [5.0, STANDING, 0.0]).unwrap();
    bystander.attach_body(&mut rig.world);
    let body = rig.character.attach_body(&mut rig.world);
    rig.go(Vector::Z, 2.0);
    rig.run(1.0);
    (rig, body)
}

#[test]
fn the_version_3_fixture_opens_whole_and_finds_its_body() {
    let text = fixture("v3/body.json");
    let (saved, mut plain): (SyncState, Value) =
        (serde_json::from_slice(&text).unwrap(), serde_json::from_slice(&text).unwrap());
    assert_keeps(&plain, &saved);
    assert_eq!(postcard::from_bytes(&fixture("v3/body.postcard")), Ok(saved.clone()));
    // In version 2 the same state did not say where its body was.
    plain["format_version"] = 2.into();
    for state in [saved, serde_json::from_value(plain).unwrap()] {
        let (mut rig, body) = two_characters_with_bodies();
        rig.character = CharacterController::new(rig.config().clone(), [0.0; 3]).unwrap();
        rig.apply_sync_state(&state).unwrap();
        let now = rig.run(0.5);
        assert_eq!(rig.character.body(), Some(body));
        near_point(rig.world.bodies[body].translation(), now.position, 1e-4);
        near(now.position.z, 3.0, 0.1);
    }
}

#[test]
fn each_grown_group_of_settings_opens_by_itself_in_either_version() {
    // These are the groups' settings of version 1, in their order.
    let old = postcard::to_allocvec(&(9.0_f32, 8.0_f32, 7.0_f32, true, false, None::<u8>)).unwrap();
    let movement = MovementConfig::default().with_acceleration(9.0).with_turn_speed(8.0);
    let movement = movement.with_up_turn_speed(7.0).with_toggle_run(true);
    assert_eq!(postcard::from_bytes(&old), Ok(movement));
    let old = postcard::to_allocvec(&(0.0_f32, 0.1_f32, 1.0_f32, 0_u8, 0.0_f32)).unwrap();
    assert_eq!(postcard::from_bytes(&old), Ok(JumpConfig::default().with_coyote_time(0.0)));
    let old = postcard::to_allocvec(&(true, true, 60.0_f32, 2.0_f32, 0.5_f32, true)).unwrap();
    let platform = PlatformConfig::default().with_launch(true).with_teleport_angle(0.5);
    assert_eq!(postcard::from_bytes(&old), Ok(platform.clone()));

    let old = postcard::to_allocvec(&(0.5_f32, 1.5_f32)).unwrap();
    let crouch = CrouchConfig::default().with_height_factor(0.5).with_speed(1.5);
    assert_eq!(postcard::from_bytes(&old), Ok(crouch));
    let old = postcard::to_allocvec(&(true, false, 0.2_f32, 2.0_f32)).unwrap();
    let climb = ClimbConfig::default().with_ledges(true).with_reach(0.2);
    assert_eq!(postcard::from_bytes(&old), Ok(climb));

    let new = platform.with_velocity_smoothing(0.3);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&new).unwrap()), Ok(new));
    let newer = postcard::to_allocvec(&(true, true, -3.0_f32, [0.0_f32; 9])).unwrap();
    assert_eq!(postcard::from_bytes::<PlatformConfig>(&newer), Err(postcard::Error::SerdeDeCustom));
}

/// Databases and `serde_json::Value` reorder keys, and games add keys of their own.
#[test]
fn a_state_opens_with_its_keys_in_any_order_but_not_with_one_missing() {
    let saved: Value = serde_json::from_slice(&fixture("state-v1.json")).unwrap();
    let state = &saved["state"];
    let read = |text: String| serde_json::from_str::<SyncState>(&text).map_err(|e| e.to_string());
    let expected = read(saved.to_string()).unwrap();
    assert_eq!(read(format!(r#"{{"state":{state},"slot":[3],"format_version":1}}"#)), Ok(expected));
    for (text, cause) in [
        (format!(r#"{{"state":{state}}}"#), "missing field `format_version`"),
        (format!(r#"{{"state":{state},"format_version":2}}"#), "missing field `added_in_2`"),
        (r#"{"format_version":1}"#.to_owned(), "missing field `state`"),
        (format!(r#"{{"state":{state},"format_version":99}}"#), "format version 99"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

/// Lists the JSON pointers of all the flags and numbers in `value`.
fn leaves(value: &Value, pointer: &str) -> Vec<String> {
    let within = |(key, part): (String, &Value)| leaves(part, &format!("{pointer}/{key}"));
    match value {
        Value::Object(fields) => {
            fields.iter().map(|(k, v)| (k.clone(), v)).flat_map(within).collect()
        }
        Value::Array(items) => {
            (0..).map(|i: u32| i.to_string()).zip(items).flat_map(within).collect()
        }
        Value::Bool(_) | Value::Number(_) => vec![pointer.to_owned()],
        Value::Null | Value::String(_) => Vec::new(),
    }
}

/// Most fields are zero or false in most saves, so the fixtures alone would not show one that is
/// lost.
#[test]
fn every_field_of_a_state_survives_being_restored_and_saved() {
    let mut character = CharacterController::new(CharacterConfig::default(), [0.0; 3]).unwrap();
    let names =
        ["raft", "teleported", "beside-wall", "steep-slope", "flying", "unstarted", "running"];
    let read = |name: &str| serde_json::from_slice::<Value>(&fixture(name)).unwrap();
    let states = names.map(|name| (name, read(&format!("v1/{name}.json"))["state"].clone()));
    let newer =
        ["outgrown", "own-moves"].map(|name| (name, read(&format!("v2/{name}.json"))[1].clone()));
    for (name, saved) in states.into_iter().chain(newer) {
        for pointer in leaves(&saved, "").into_iter().filter(|leaf| leaf != "/format_version") {
            let mut changed = saved.clone();
            let leaf = changed.pointer_mut(&pointer).unwrap();
            *leaf = match (leaf.as_bool(), leaf.as_u64(), leaf.as_f64()) {
                (Some(flag), ..) => (!flag).into(),
                (_, Some(count), _) => (count + 1).into(),
                // The change is small, and is towards 0.5, so that every value stays in range.
                (.., number) => number.map(|number| number + (0.5 - number) * 1e-5).into(),
            };
            let state: SyncState = serde_json::from_value(changed).unwrap();
            character.apply_sync_state(&state).unwrap();
            assert_eq!(character.sync_state(), state, "{name}: {pointer}");
        }
    }
}
