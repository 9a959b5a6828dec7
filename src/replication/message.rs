//! The two messages, and what a game sees of one tick's input.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::Error;
use crate::saved::Packet;
use crate::wire;

/// A character after one of the server's ticks, for its own player and for the others.
///
/// It names bodies by their [ids](super::BodyIds), and holds the position in the ground's frame.
/// Its bytes have a version and a checksum, and are also what it serialises as.
#[derive(Clone, Debug, PartialEq)]
pub struct State(pub(crate) wire::State);

impl State {
    /// The server's tick that ended in this state.
    pub fn tick(&self) -> u64 {
        self.0.tick
    }
}

/// A player's latest inputs. Each one is repeated in the messages that follow, so that a lost
/// message loses nothing.
///
/// Its bytes have a version and a checksum, and are also what it serialises as.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs(pub(super) wire::Batch);

macro_rules! impl_bytes {
    ($($message:ident),*) => {$(
        impl $message {
            /// The bytes to send.
            pub fn to_bytes(&self) -> Vec<u8> {
                self.0.encode()
            }

            /// Reads the bytes that have arrived.
            ///
            /// # Errors
            /// If they are damaged, cut short, over 1,200 long, or from a newer release that
            /// has another version of the format or uses a field that this one lacks.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Packet::decode(bytes).map(Self)
            }
        }

        impl Serialize for $message {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.to_bytes().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $message {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_bytes(&Vec::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    )*};
}

impl_bytes!(State, Inputs);

/// The tick that is about to be played. The character already has its controls, and the game adds
/// its own moves, in the same way on the server, on the client and in a replay.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The input's number, which counts the client's ticks from 1. It stays the same while a server
    /// waits for the next input, and is 0 before the first.
    pub number: u32,
    /// The game's own buttons that were pressed for this tick, one in each bit. They come from the
    /// client, so the server must check that the player may use them.
    pub actions: u32,
}
