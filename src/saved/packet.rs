//! A network message as bytes: the format's version, the message in postcard, and a checksum.

use crc::{CRC_32_ISCSI, Crc};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::released;
use crate::error::{Check, Error, Named, invalid, require};
use crate::wire;

/// The present version. A new field does not change it.
const VERSION: u8 = 2;
/// The longest message that is read, in bytes. No message that this crate writes is longer, and one
/// of this length still fits in a datagram.
const MAX_LENGTH: usize = 1200;
static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);

pub(crate) trait Packet: Serialize + DeserializeOwned {
    /// The message's name in errors. The checksum covers it, so one kind is never read as another.
    const NAME: &str;

    /// Reads the message in version 1.
    fn read_released(payload: &[u8]) -> Result<Self, Error>;

    /// Checks that this crate could have written the message.
    fn check(&self) -> Check;

    fn encode(&self) -> Vec<u8> {
        // Writing these plain types to a vector cannot fail.
        let mut bytes = postcard::to_extend(self, vec![VERSION]).unwrap_or_default();
        bytes.extend(checksum(Self::NAME, &bytes));
        bytes
    }

    fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let read = || {
            let message: Self = match open(Self::NAME, bytes)? {
                (VERSION, payload) => parse(payload)?,
                (_, payload) => Self::read_released(payload)?,
            };
            message.check().map(|()| message)
        };
        read().named(Self::NAME)
    }
}

impl Packet for wire::State {
    const NAME: &str = "state";

    fn read_released(payload: &[u8]) -> Result<Self, Error> {
        parse::<released::StateMessage>(payload)?.try_into()
    }

    fn check(&self) -> Check {
        self.check_placing()
    }
}

impl Packet for wire::Batch {
    const NAME: &str = "inputs";

    fn read_released(payload: &[u8]) -> Result<Self, Error> {
        parse::<released::InputsMessage>(payload)?.try_into()
    }

    fn check(&self) -> Check {
        self.check_commands()
    }
}

impl Packet for wire::Update {
    const NAME: &str = "update";

    fn read_released(_: &[u8]) -> Result<Self, Error> {
        Err(invalid(&1, &"2, since version 1 had no such message")).named("format_version")
    }

    fn check(&self) -> Check {
        self.check_contents()
    }
}

fn checksum(name: &str, bytes: &[u8]) -> [u8; 4] {
    let mut digest = CHECKSUM.digest();
    digest.update(name.as_bytes());
    digest.update(bytes);
    digest.finalize().to_le_bytes()
}

/// Checks the length, the version and the checksum, and returns the version and the bytes after it.
fn open<'a>(name: &str, bytes: &'a [u8]) -> Result<(u8, &'a [u8]), Error> {
    let parts = bytes.split_last_chunk().filter(|_| bytes.len() <= MAX_LENGTH);
    let Some((covered @ [version, payload @ ..], sum)) = parts else {
        return Err(invalid(&bytes.len(), &format_args!("from 5 to {MAX_LENGTH} bytes")))
            .named("length");
    };
    let allowed = format_args!(
        "from 1 to {VERSION}; this release of sealegs sends version {VERSION}, and a higher one \
         needs a newer release"
    );
    require((1..=VERSION).contains(version), version, allowed).named("format_version")?;
    require(*sum == checksum(name, covered), sum, "that of its bytes; the message is damaged")
        .named("checksum")?;
    Ok((*version, payload))
}

pub(crate) fn parse<T: DeserializeOwned>(payload: &[u8]) -> Result<T, Error> {
    match postcard::take_from_bytes(payload) {
        Ok((message, [])) => Ok(message),
        Ok((_, spare)) => Err(invalid(&spare.len(), &"0")).named("spare_bytes"),
        Err(postcard::Error::SerdeDeCustom) => {
            let found = format_args!("a message with an unknown field or value");
            Err(invalid(&found, &"one that needs no newer release of sealegs")).named("payload")
        }
        Err(error) => Err(invalid(&error, &"one whole message")).named("payload"),
    }
}
