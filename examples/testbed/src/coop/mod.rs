//! A co-op game on ships that float, with scripted players and a judge of what each client sees.

pub mod acts;
pub mod game;
pub mod judge;
pub mod party;
pub mod sea;
pub mod transport;
