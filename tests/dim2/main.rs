//! What a player must see in a plane. Each scene is written once, in metres with Y up, and is played by a
//! capsule and a box, in metres and in pixels, with Y up and down.

mod action;
mod calls;
mod crowds;
mod forgiveness;
mod gravity;
mod holds;
mod network;
mod pushing_back;
mod riding;
mod rig;
#[cfg(feature = "dim3")]
mod same_as_in_space;
mod shapes;
mod short_ticks;
mod tiles;
mod top_down;
mod walking;

#[cfg(feature = "recording")]
testbed::own_shape!(rapier2d);
