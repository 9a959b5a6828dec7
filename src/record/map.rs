//! Writing and reading a record as a map, by key in text and by tag in a binary format.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserializer, Serialize, Serializer};

use super::value::Value;

/// What a record's declaration says of one field.
pub(crate) struct Field {
    pub key: &'static str,
    /// The other keys under which the field is read.
    pub aliases: &'static [&'static str],
    pub tag: u32,
    pub is_required: bool,
}

/// A struct that `record!` has declared.
pub(crate) trait Record: Value {
    const NAME: &str;
    const KEYS: &[&str];
    const FIELDS: &[Field];

    fn write_field<S: Serializer>(&self, key: &str, to: S) -> Result<S::Ok, S::Error>;

    /// Reads the next value of a map into the field `key`, or skips it if there is no such field.
    fn read_field<'de, A>(&mut self, key: &str, from: &mut A) -> Result<(), A::Error>
    where
        A: MapAccess<'de>;
}

/// The field of a record that has this key.
pub(crate) struct FieldOf<'a, R>(pub &'a R, pub &'static str);

impl<R: Record> Serialize for FieldOf<'_, R> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.write_field(self.1, to)
    }
}

/// Writes every field, so that a later change of a default does not change what a file means.
pub(crate) fn write_map<R: Record, S: Serializer>(record: &R, to: S) -> Result<S::Ok, S::Error> {
    if !to.is_human_readable() {
        let tagged = R::FIELDS.iter().map(|field| (field.tag, FieldOf(record, field.key)));
        return to.collect_map(tagged);
    }
    let mut fields = to.serialize_struct(R::NAME, R::KEYS.len())?;
    R::KEYS.iter().try_for_each(|key| fields.serialize_field(key, &FieldOf(record, key)))?;
    fields.end()
}

pub(crate) fn read_map<'de, R: Record, D: Deserializer<'de>>(from: D) -> Result<R, D::Error> {
    let is_tagged = !from.is_human_readable();
    let reader = Reader { is_tagged, record: PhantomData };
    match is_tagged {
        true => from.deserialize_map(reader),
        false => from.deserialize_struct(R::NAME, R::KEYS, reader),
    }
}

struct Reader<R> {
    is_tagged: bool,
    record: PhantomData<R>,
}

impl<'de, R: Record> Visitor<'de> for Reader<R> {
    type Value = R;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "struct {}", R::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<R, A::Error> {
        read_fields(map, self.is_tagged, &[], R::read_field)
    }
}

/// Calls `read` for each field in `map`, and for each of the `other_keys` there. Any other key is
/// refused, since it is a misspelling or holds something that this release would lose.
pub(crate) fn read_fields<'de, R: Record, A: MapAccess<'de>>(
    mut map: A,
    is_tagged: bool,
    other_keys: &'static [&'static str],
    mut read: impl FnMut(&mut R, &str, &mut A) -> Result<(), A::Error>,
) -> Result<R, A::Error> {
    let (mut record, mut seen) = (R::blank(), Vec::new());
    let reader = KeyReader { fields: R::FIELDS, keys: R::KEYS, other_keys, is_tagged };
    while let Some(key) = map.next_key_seed(reader)? {
        if seen.contains(&key) {
            return Err(A::Error::duplicate_field(key));
        }
        seen.push(key);
        read(&mut record, key, &mut map)?;
    }
    match R::FIELDS.iter().find(|field| field.is_required && !seen.contains(&field.key)) {
        Some(field) => Err(A::Error::missing_field(field.key)),
        None => Ok(record),
    }
}

/// Turns a key, an alias or a tag into the field's own key.
#[derive(Clone, Copy)]
struct KeyReader {
    fields: &'static [Field],
    keys: &'static [&'static str],
    other_keys: &'static [&'static str],
    is_tagged: bool,
}

impl<'de> DeserializeSeed<'de> for KeyReader {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        if self.is_tagged { from.deserialize_u32(self) } else { from.deserialize_identifier(self) }
    }
}

impl Visitor<'_> for KeyReader {
    type Value = &'static str;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the key or the tag of a field")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Self::Value, E> {
        let field = self.fields.iter().find(|one| one.key == key || one.aliases.contains(&key));
        let other = || self.other_keys.iter().copied().find(|&other| other == key);
        field.map(|field| field.key).or_else(other).ok_or_else(|| E::unknown_field(key, self.keys))
    }

    fn visit_u64<E: Error>(self, tag: u64) -> Result<Self::Value, E> {
        let field = self.fields.iter().find(|field| u64::from(field.tag) == tag);
        field.map(|field| field.key).ok_or_else(|| {
            E::custom(format_args!("the field with the tag {tag} needs a newer release of sealegs"))
        })
    }
}
