//! The states of earlier releases, in the present layout.

use sealegs::perch::{PerchSpot, PercherState};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::files::{Forms, as_json, changed, fixture, json_fixture, leaves};
use crate::rig::*;

/// Where each part of a released state is now. The rows are applied to a JSON pointer in turn.
const MOVES: [(&str, &str); 31] = [
    ("/state/velocity/", "/state/velocity/own/"),
    ("/state/frame_velocity/", "/state/velocity/frame/"),
    ("/state/is_knocked/", "/state/velocity/is_knocked/"),
    ("/state/previous/", "/state/previous_posture/"),
    ("/state/bank/", "/state/steep_slope/"),
    ("/state/rider/", "/state/ground_load/"),
    ("/state/reported/1/", "/state/reported/platform/"),
    ("/state/step_offset/", "/state/step_offset/height/"),
    ("/added_in_2/stepped/", "/state/step_offset/stepped/"),
    ("/added_in_2/decayed/", "/state/step_offset/decayed/"),
    ("/added_in_2/fitted_size/", "/state/fitted_size/"),
    ("/added_in_2/part/", "/state/support/part/"),
    ("/added_in_2/modifiers/added_velocity/", "/state/velocity/added/"),
    ("/added_in_2/modifiers/", "/modifiers/"),
    ("/added_in_2/", "/state/support/attachment/"),
    ("/added_in_3/", "/"),
    ("/state/support/", "/state/mode/support/"),
    ("/moves/", "/layers/running/"),
    ("/next_move_id/", "/layers/next_id/"),
    ("/frame/smoothed/", "/frame/attachment/smoothed/"),
    ("/controls/running/", "/controls/is_running/"),
    ("/track/", "/tracker/"),
    ("/suspect/", "/teleport_velocity/"),
    ("/guessed_over/", "/timing/"),
    ("/weighing/", "/vertical_mass/"),
    ("/clear/", "/slot_up/"),
    ("/scales/0/", "/reported_scale/"),
    ("/scales/1/", "/scale/"),
    ("/scales/2/", "/previous_scale/"),
    ("/index/", "/0/"),
    ("/generation/", "/1/"),
];

fn moved(pointer: &str) -> String {
    let mut moved =
        MOVES.iter().fold(format!("{pointer}/"), |all, (old, new)| all.replace(old, new));
    for timer in ["coyote", "buffer", "jumped", "landed"] {
        moved = moved.replace(&format!("/jump/{timer}/"), &format!("/jump/{timer}_timer/"));
    }
    format!("/values{}", moved.trim_end_matches('/'))
}

/// Most fields are zero or false in most saves, so each is also changed, to show one that is lost.
#[track_caller]
fn assert_migrates_whole<T: DeserializeOwned + Serialize>(saved: &Value) {
    let is_data = |leaf: &String| leaf != "/format_version" && !leaf.ends_with("/padding");
    for pointer in leaves(saved, "").into_iter().filter(is_data) {
        for old in [saved, &changed(saved, &pointer)] {
            let new = as_json(&T::deserialize(old).unwrap());
            let (old, new) = (old.pointer(&pointer).unwrap(), new.pointer(&moved(&pointer)));
            let single = |number: &Value| number.as_f64().map(|number| number as f32);
            let is_kept = |new| new == old || (single(old).is_some() && single(new) == single(old));
            assert!(new.is_some_and(is_kept), "{pointer} was {old}, and is {new:?}");
        }
    }
}

#[test]
fn every_value_of_a_released_state_is_in_the_present_one() {
    let first =
        ["raft", "teleported", "beside-wall", "steep-slope", "flying", "unstarted", "running"];
    let read = |name: String| json_fixture::<Value>(&name);
    let first = first.map(|name| read(format!("v1/{name}.json"))["state"].take());
    let second = ["outgrown", "own-moves"].map(|name| read(format!("v2/{name}.json"))[1].take());
    let last =
        json_fixture::<Vec<Forms>>("13f4efc/states.json").into_iter().map(|forms| forms.json);
    for saved in first.into_iter().chain(second).chain(last) {
        assert_migrates_whole::<SyncState>(&saved);
    }
    let [flyer, spot] = json_fixture::<[Forms; 2]>("13f4efc/perch.json").map(|forms| forms.json);
    for [flyer, spot] in [[flyer, spot], json_fixture("perch-v1.json")] {
        assert_migrates_whole::<PercherState>(&flyer);
        assert_migrates_whole::<PerchSpot>(&spot);
    }
}

#[test]
fn a_released_state_is_the_same_in_every_format_and_keeps_its_names() {
    let mut character = CharacterController::new(CharacterConfig::default(), [0.0; 3]).unwrap();
    let groups = InteractionGroups::new(
        Group::GROUP_1 | Group::GROUP_7,
        Group::ALL,
        InteractionTestMode::Or,
    );
    for forms in json_fixture::<Vec<Forms>>("13f4efc/states.json") {
        character.apply_sync_state(&forms.open()).unwrap();
        let (first, added, now) =
            (&forms.json["state"], &forms.json["added_in_2"], character.snapshot());
        let state = &as_json(&character.sync_state())["values"]["state"];
        let newer = added["locomotion"].as_str();
        assert_eq!(
            as_json(&now.locomotion).as_str(),
            newer.or(first["setup"]["locomotion"].as_str())
        );
        let newer = added["modifiers"]["seat"].as_object().map(|_| "Mounted");
        assert_eq!(state["mode"]["kind"].as_str(), newer.or(first["mode"].as_str()));
        assert_eq!(
            state["reported"]["mode"].as_str(),
            added["reported_mode"].as_str().or(first["reported"][0].as_str())
        );
        assert_eq!(character.filter().groups, groups);
    }
    let [flyer, spot]: [Forms; 2] = json_fixture("13f4efc/perch.json");
    _ = (flyer.open::<PercherState>(), spot.open::<PerchSpot>());

    let state = json_fixture("state-v1.json");
    character.apply_sync_state(&state).unwrap();
    assert!(character.snapshot().is_on_platform);
    assert_eq!(postcard::from_bytes(&fixture("state-v1.postcard")), Ok(state));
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
fn the_version_2_fixtures_open() {
    let characters = [outgrown_character(), character_with_its_own_moves()];
    for (name, character) in ["outgrown", "own-moves"].into_iter().zip(characters) {
        let text = fixture(&format!("v2/{name}.json"));
        let saved: (CharacterConfig, SyncState) = serde_json::from_slice(&text).unwrap();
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
fn the_version_3_fixture_opens_and_finds_its_body() {
    let text = fixture("v3/body.json");
    let (saved, mut plain): (SyncState, Value) =
        (serde_json::from_slice(&text).unwrap(), serde_json::from_slice(&text).unwrap());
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

#[test]
fn a_released_state_on_the_ground_with_no_support_is_refused() {
    let mut saved: Value = json_fixture("state-v1.json");
    saved["state"]["support"] = Value::Null;
    let error = serde_json::from_value::<SyncState>(saved).unwrap_err().to_string();
    assert!(error.contains("`mode` is Ground"), "{error}");
}
