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
    for name in
        ["raft", "teleported", "beside-wall", "steep-slope", "flying", "unstarted", "running"]
    {
        let file: Value = serde_json::from_slice(&fixture(&format!("v1/{name}.json"))).unwrap();
        for pointer in leaves(&file["state"]["state"], "/state") {
            let mut changed = file["state"].clone();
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
