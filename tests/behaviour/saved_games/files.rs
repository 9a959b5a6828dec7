//! Reading the fixtures.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

/// Requires that `whole` still has every value that `fixture` has.
#[track_caller]
pub fn assert_keeps(fixture: &Value, whole: &impl Serialize) {
    fn compare(fixture: &Value, whole: &Value) {
        match (fixture, whole) {
            (Value::Object(fields), _) => {
                fields.iter().for_each(|(name, value)| compare(value, &whole[name]));
            }
            (Value::Array(items), _) => {
                items.iter().enumerate().for_each(|(index, item)| compare(item, &whole[index]));
            }
            _ => assert_eq!(fixture, whole),
        }
    }
    // Going through text prints each `f32` with the digits that the fixture has.
    compare(fixture, &serde_json::from_str(&serde_json::to_string(whole).unwrap()).unwrap());
}

/// Opens a save from its JSON and from its postcard file, which must agree. Also returns the JSON's
/// `seen` entry: what the game read from the character or flyer as it was saved.
pub fn open<T: DeserializeOwned + Serialize + PartialEq + std::fmt::Debug>(
    name: &str,
) -> (T, Value) {
    let text = fixture(&format!("v1/{name}.json"));
    let (json, mut plain): (T, Value) =
        (serde_json::from_slice(&text).unwrap(), serde_json::from_slice(&text).unwrap());
    let seen = plain.as_object_mut().unwrap().remove("seen").unwrap();
    assert_keeps(&plain, &json);
    let binary = fixture(&format!("v1/{name}.postcard"));
    let (binary, unread): (T, _) = postcard::take_from_bytes(&binary).unwrap();
    assert_eq!((&binary, unread.len()), (&json, 0));
    (json, seen)
}
