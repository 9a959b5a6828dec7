//! What a player must see, as numbers, against a real Rapier world.

mod action;
mod among_others;
mod around_the_walk;
mod by_default;
mod caches;
mod crowd;
mod feel;
mod forgiveness;
mod getting_through;
mod gravity;
mod holds;
mod live_world;
mod movers;
mod network;
mod one_way;
mod own_moves;
mod perching;
mod platform_rules;
mod pushing_back;
#[cfg(feature = "recording")]
mod recording;
mod replay;
mod riding;
mod rig;
mod saved_games;
mod scenery;
mod shapes;
mod short_ticks;
mod stepping;
mod tight_spots;
mod trust;
mod walking;

testbed::own_shape!(rapier3d);
