//! A server and two clients, each a headless app, over a bad connection.

mod party;
#[cfg(feature = "bevy2d")]
mod plane;
mod ship;
