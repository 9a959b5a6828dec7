//! Configs, and groups of settings that are saved by themselves.

use std::collections::BTreeMap;

use sealegs::perch::PerchProfile;

use super::files::{Forms, assert_keeps, fixture, json_fixture};
use crate::rig::*;

/// Each file has every group three times, so that each setting differs from its default and from
/// every other setting at least once.
#[test]
fn every_group_opens_whole_from_every_release_and_format() {
    macro_rules! open_as {
        ($name:expr, $forms:expr, $($group:ident),*) => {
            match $name {
                $(stringify!($group) => assert_keeps(&$forms.json, &$forms.open::<$group>()),)*
                other => panic!("{other} is no group"),
            }
        };
    }
    for (folder, count) in [("73af026", 12), ("13f4efc", 13), ("present", 13)] {
        let groups: BTreeMap<String, [Forms; 3]> = json_fixture(&format!("{folder}/settings.json"));
        assert_eq!(groups.len(), count);
        for (name, forms) in
            groups.iter().flat_map(|(name, all)| all.iter().map(move |one| (name, one)))
        {
            open_as! {
                name.as_str(), forms, CharacterConfig, AirConfig, CharactersConfig, ClimbConfig,
                CrouchConfig, FlightConfig, JumpConfig, MovementConfig, PlatformConfig, PushConfig,
                WallConfig, PerchProfile, Surface
            }
        }
    }
}

#[test]
fn the_first_config_in_toml_opens_whole() {
    let text = fixture("config-v1.toml");
    let config: CharacterConfig = toml::from_slice(&text).unwrap();
    assert_keeps(&toml::from_slice(&text).unwrap(), &config);
}

fn reread<T: serde::de::DeserializeOwned>(values: impl serde::Serialize) -> postcard::Result<T> {
    postcard::from_bytes(&postcard::to_allocvec(&values).unwrap())
}

/// The bytes are built here from the format's description in the manual: the marker, the number of
/// settings, and then each one's tag and value.
#[test]
fn a_binary_config_may_lack_any_setting_and_have_them_in_any_order() {
    let jump = (1_u8, (3_u8, 2_u8));
    let config = reread((-3.0_f32, 2_u8, (21_u8, jump), (3_u8, 55.0_f32)));
    let jump = JumpConfig::default().with_air_jumps(2);
    assert_eq!(config, Ok(CharacterConfig::default().with_jump(jump).with_mass(55.0)));
}

#[test]
fn a_binary_config_from_a_newer_release_is_refused() {
    let error =
        |bytes: Vec<u8>| rmp_serde::from_slice::<AirConfig>(&bytes).unwrap_err().to_string();
    let with_tag = error(rmp_serde::to_vec(&(-3.0_f32, BTreeMap::from([(99, 1.0_f32)]))).unwrap());
    assert!(with_tag.contains("tag 99 needs a newer release"), "{with_tag}");
    let with_version = error(rmp_serde::to_vec(&(-4.0_f32, 0)).unwrap());
    assert!(
        with_version.contains("version 4") && with_version.contains("1 to 3"),
        "{with_version}"
    );
    let keyed = error(rmp_serde::to_vec(&BTreeMap::from([("format_marker", -4.0_f32)])).unwrap());
    assert_eq!(keyed, with_version);
    assert!(reread::<AirConfig>((-3.0_f32, 1_u8, 99_u8, 1.0_f32)).is_err());
}

#[test]
fn the_binary_format_s_own_key_is_no_setting() {
    let error =
        serde_json::from_str::<CharacterConfig>(r#"{ "mass": 50, "values": {} }"#).unwrap_err();
    assert!(error.to_string().contains("unknown field `values`"), "{error}");
}
