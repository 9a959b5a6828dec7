//! What a player must see, as numbers, against a real Rapier world.

mod among_others;
mod caches;
mod crowd;
mod feel;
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
