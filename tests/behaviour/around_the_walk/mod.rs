//! What a game meets around the walk, in which the default settings must give the right result.

mod bodies;
mod controls;
mod debris;
mod decks;
mod ladders;
mod layers;
mod light_ground;
mod origin;
mod others;
mod predicted;
mod ropes;
mod rules;
mod seats;
mod water;
