//! The present layout of states. Its files stay as they are when a field is added, so they fail on a
//! new field with no default, and on a key or a tag that changes.

use sealegs::perch::{PerchSpot, PercherState};
use serde::Deserialize;
use serde_json::{Value, json};

use super::files::{Forms, as_json, assert_keeps, changed, json_fixture, leaves};
use crate::rig::*;

fn states() -> Vec<Forms> {
    json_fixture("present/states.json")
}

fn error_of(saved: &Value) -> String {
    SyncState::deserialize(saved).unwrap_err().to_string()
}

#[test]
fn the_present_states_open_whole_in_every_format() {
    states().iter().for_each(|forms| assert_keeps(&forms.json, &forms.open::<SyncState>()));
    let [flyer, spot]: [Forms; 2] = json_fixture("present/perch.json");
    assert_keeps(&flyer.json, &flyer.open::<PercherState>());
    assert_keeps(&spot.json, &spot.open::<PerchSpot>());
}

#[test]
fn every_field_survives_being_restored_and_saved() {
    let mut character = CharacterController::new(CharacterConfig::default(), [0.0; 3]).unwrap();
    for forms in states() {
        let saved = as_json(&forms.open::<SyncState>());
        for pointer in leaves(&saved["values"], "/values") {
            let state = SyncState::deserialize(changed(&saved, &pointer)).unwrap();
            character.apply_sync_state(&state).unwrap();
            let bytes = postcard::to_allocvec(&character.sync_state()).unwrap();
            assert_eq!(postcard::from_bytes(&bytes), Ok(state), "{pointer}");
        }
    }
}

#[test]
fn a_state_from_before_a_field_existed_gives_it_its_default() {
    let new = CharacterController::new(CharacterConfig::default(), [1.0, 2.0, 3.0]).unwrap();
    let posture =
        json!({ "base": as_json(&new.sync_state())["values"]["state"]["posture"]["base"] });
    let state = json!({ "posture": posture, "previous_posture": posture });
    let bare = json!({ "format_version": 4, "values": { "state": state } });
    assert_eq!(SyncState::deserialize(&bare).unwrap(), new.sync_state());

    // The same in postcard: the version, and then each record's number of fields, tags and values.
    let posture = (1_u8, 0_u8, <[f64; 3]>::deserialize(&posture["base"]).unwrap());
    let bytes =
        postcard::to_allocvec(&(4_u8, (1_u8, 0_u8), 2_u8, (3_u8, posture), (2_u8, posture)));
    assert_eq!(postcard::from_bytes(&bytes.unwrap()), Ok(new.sync_state()));
}

#[test]
fn a_damaged_state_is_refused_with_its_cause() {
    let saved = states().into_iter().map(|forms| forms.json);
    let saved = saved.into_iter().find(|json| json["values"]["state"]["mode"]["kind"] == "Ground");
    for (record, key, cause) in [
        ("", "format_version", "missing field `format_version`"),
        ("", "values", "missing field `values`"),
        ("/values/state/posture", "base", "missing field `base`"),
        ("/values/state/mode", "support", "`mode` is Ground"),
    ] {
        let mut damaged = saved.clone().unwrap();
        damaged.pointer_mut(record).unwrap().as_object_mut().unwrap().remove(key).unwrap();
        assert!(error_of(&damaged).contains(cause), "{}", error_of(&damaged));
    }
    let twice = saved.unwrap().to_string().replacen("\"look\":", "\"look\":[1,0,0],\"look\":", 1);
    let error = serde_json::from_str::<SyncState>(&twice).unwrap_err().to_string();
    assert!(error.contains("duplicate field `look`"), "{error}");
}

#[test]
fn a_state_from_a_newer_release_is_refused_and_a_game_s_own_key_is_not() {
    let mut saved = states().remove(0).json;
    let state = SyncState::deserialize(&saved).unwrap();
    saved["slot"] = json!([3]);
    assert_eq!(SyncState::deserialize(&saved).unwrap(), state);
    saved["values"]["state"]["stamina"] = json!(1.0);
    assert!(error_of(&saved).contains("unknown field `stamina`"), "{}", error_of(&saved));

    let error = error_of(&json!({ "format_version": 99, "values": { "laid": "out differently" } }));
    assert!(error.contains("format version 99") && error.contains("1 to 4"), "{error}");
    let newer = [&[99], &postcard::to_allocvec(&state).unwrap()[1..]].concat();
    assert_eq!(postcard::from_bytes::<SyncState>(&newer), Err(postcard::Error::SerdeDeCustom));
}

#[test]
fn a_move_and_a_filter_that_a_game_has_saved_alone_still_open() {
    let layer =
        json!({ "velocity": [1, 0, 0], "seconds": 2, "replaces": true, "gravity_scale": 1 });
    assert_eq!(LayeredMove::deserialize(layer).unwrap(), LayeredMove::replace(Vector::X, 2.0));
    let filter = json!({ "groups": InteractionGroups::none() });
    assert_eq!(Filter::deserialize(filter).unwrap(), InteractionGroups::none().into());
}
