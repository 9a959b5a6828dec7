//! A server and clients whose worlds have other handles, and are never rewound.

mod collider_order;
mod coop;
mod drawing;
mod foreign_handles;
mod game;
pub mod pair;
mod prediction;
mod queue;
mod states;
pub mod untrusted;
