//! Reading the fixtures.

use std::fmt::Debug;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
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
    compare(fixture, &as_json(whole));
}

/// Going through text prints each `f32` with the digits that a fixture has.
pub fn as_json(value: &impl Serialize) -> Value {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

pub fn json_fixture<T: DeserializeOwned>(name: &str) -> T {
    serde_json::from_slice(&fixture(name)).unwrap()
}

/// One value in text, in a binary format with no keys, and in one with and without them.
#[derive(Serialize, Deserialize)]
pub struct Forms {
    pub json: Value,
    postcard: Vec<u8>,
    msgpack: Vec<u8>,
    msgpack_named: Vec<u8>,
}

impl Forms {
    pub fn of(value: &impl Serialize) -> Self {
        Self {
            json: as_json(value),
            postcard: postcard::to_allocvec(value).unwrap(),
            msgpack: rmp_serde::to_vec(value).unwrap(),
            msgpack_named: rmp_serde::to_vec_named(value).unwrap(),
        }
    }

    /// Requires that every form gives the same value, which also survives being saved again.
    #[track_caller]
    pub fn open<T: DeserializeOwned + Serialize + PartialEq + Debug>(&self) -> T {
        let value = T::deserialize(&self.json).unwrap();
        for forms in [self, &Self::of(&value)] {
            assert_eq!(T::deserialize(&forms.json).unwrap(), value);
            let (binary, unread) = postcard::take_from_bytes::<T>(&forms.postcard).unwrap();
            assert_eq!((&binary, unread.len()), (&value, 0));
            assert_eq!(rmp_serde::from_slice::<T>(&forms.msgpack).unwrap(), value);
            assert_eq!(rmp_serde::from_slice::<T>(&forms.msgpack_named).unwrap(), value);
        }
        value
    }
}

/// Lists the JSON pointers of all the flags and numbers in `value`.
pub fn leaves(value: &Value, pointer: &str) -> Vec<String> {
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

/// Returns `saved` with another value at `pointer`. A number moves a little towards 0.5, so that it
/// stays in range.
pub fn changed(saved: &Value, pointer: &str) -> Value {
    let mut changed = saved.clone();
    let leaf = changed.pointer_mut(pointer).unwrap();
    *leaf = match (leaf.as_bool(), leaf.as_u64(), leaf.as_f64()) {
        (Some(flag), ..) => (!flag).into(),
        (_, Some(count), _) => (count ^ 1).into(),
        (.., number) => number.map(|number| number + (0.5 - number) * 1e-5).into(),
    };
    changed
}

/// Opens a save from its JSON and from its postcard file, which must agree. Also returns the JSON's
/// `seen` entry: what the game read from the character or flyer as it was saved.
pub fn open<T: DeserializeOwned + PartialEq + Debug>(name: &str) -> (T, Value) {
    let plain: Value = json_fixture(&format!("v1/{name}.json"));
    let (json, seen) = (T::deserialize(&plain).unwrap(), plain["seen"].clone());
    let binary = fixture(&format!("v1/{name}.postcard"));
    let (binary, unread): (T, _) = postcard::take_from_bytes(&binary).unwrap();
    assert_eq!((&binary, unread.len()), (&json, 0));
    (json, seen)
}
