//! Letting bodies that have settled under a character fall asleep.

use arrayvec::ArrayVec;

use super::world::{WorldMut, WorldView};
use crate::handle::RigidBodyHandle;

/// Lets `bodies` fall asleep in the first step in which they are all still, and says whether they are
/// asleep already.
///
/// The engine chooses that step if it can, as a body that is put to sleep while its island stays awake
/// falls through its joints. rapier.js cannot, so there they sleep at once, if the island has no more
/// in it than their rider.
pub(super) fn let_sleep(
    world: &mut WorldMut,
    bodies: impl Iterator<Item = RigidBodyHandle> + Clone,
) -> bool {
    bodies.clone().for_each(|body| world.edit().allow_sleep(body));
    let others: ArrayVec<_, 2> = others_in_island(&world.view(), bodies.clone()).take(2).collect();
    let rider = match others[..] {
        [] => None,
        [Other { body, is_character: true }] => Some(body),
        _ => return false,
    };
    bodies.chain(rider).all(|body| world.edit().sleep(body))
}

struct Other {
    body: RigidBodyHandle,
    is_character: bool,
}

/// Lists what can move among all else that `bodies` touch or are joined to.
fn others_in_island<'a>(
    world: &'a WorldView,
    bodies: impl Iterator<Item = RigidBodyHandle> + Clone + 'a,
) -> impl Iterator<Item = Other> + 'a {
    let own = bodies.clone().filter_map(|body| world.body(body));
    let touched = own.flat_map(|body| body.collider_handles()).flat_map(|it| world.touching(it));
    let joined = bodies.clone().flat_map(|body| world.joints(body)).flat_map(|joint| joint.ends);
    touched
        .filter_map(|it| Some(Other { body: it.parent()?, is_character: it.is_character() }))
        .chain(joined.map(|body| Other { body, is_character: false }))
        .filter(move |other| bodies.clone().all(|body| body != other.body))
        .filter(|other| world.body(other.body).is_some_and(|body| !body.is_fixed()))
}
