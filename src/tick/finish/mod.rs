//! The last stage of a tick: the move's outcome becomes the new state, and is reported to the world
//! and to the game.

mod attach;
mod grab;
mod homing;
mod layers;
mod load;
mod mantle;
mod publish;
mod push;
mod rope;
mod seam;
mod turn;
mod velocity_transfer;

pub(super) use attach::{apply_outcome, stay_on_ground};
pub(super) use grab::try_grab;
pub(super) use layers::end_layers;
pub(crate) use layers::{finish_layer, renew_added_velocity};
pub(super) use load::{Bearing, find_way_back, load_ground, load_plain_ground, lose_ground};
pub(super) use publish::{
    end_short_tick, list_contacts, send_changes, send_crossings, send_events,
};
pub(super) use push::push_bodies;
pub(super) use rope::pull_ropes;
pub(super) use seam::find_seam;
pub(super) use turn::{face_steering, turn_facing};
