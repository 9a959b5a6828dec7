//! Changing a move so that it makes room for other characters.
//!
//! A character only ever moves itself. It reads what another one wants from how deep that one is in
//! its skin. The least depth is a shove, the next is a claim to the right of way, and anything
//! deeper was forced, by a wall or a spawn.

use super::character_contacts::{RIGHT_OF_WAY_PRESS, SHOVE_PRESS, tie_break};
use super::context::{Motor, SlideResult};
use super::encounter::Encounter;
use super::free_place::find_way_aside;
use super::nearby_collider::ColliderKind;
use super::pushed_row::keep_ahead;
use super::surroundings::{Gathered, Surroundings};
use super::viewpoint::{GIVE_WAY_RANGE, Viewpoint};
use crate::math::{Bound, Vec3A, move_towards, planar_direction};

/// An overlap of more than this fraction of the skin was forced. It is deeper than both presses
/// together, so that no walker can move an idle character.
const FORCED_OVERLAP: f32 = 0.35;
/// The fraction of an overlap that a character leaves in one tick while the other one keeps coming.
/// The rest of its move matches that one's approach. With more, it would outrun the wall that pushes
/// them both, and with none a packed crowd would slosh to and fro.
const CATCH_UP_RATE: f32 = 0.25;
/// The farthest that a character goes to keep ahead of another, in depths of their overlap. A runner that
/// has only grazed it would otherwise fling it by a whole tick's run.
const MAX_KEEP_UP: f32 = 4.0;
/// Each overlap of a character that has several counts for this much less, for every one of them.
/// Leaving them all in full would overshoot, and a packed crowd would shake.
const CROWDING_DAMPING: f32 = 0.75;
/// The fraction of its last step back that a character repeats. Without it, the two would move on
/// alternate ticks.
const RETREAT_KEPT: f32 = 0.6;
/// The fraction of an open gap that is taken off a step back. It is under [`RETREAT_KEPT`], so that
/// the gap settles at a little over one tick's travel, and the other one can gain speed.
const GAP_SPENT: f32 = 0.5;
/// The fraction of opposed pushes that holds a character still, as friction would. Without it a
/// packed crowd would go on creeping for many seconds.
const PACKING_FRICTION: f32 = 0.1;

/// How far a character will go out of its way for others in one tick.
#[derive(Clone, Copy)]
pub(crate) enum Willingness {
    /// The character leaves only an overlap that was forced.
    None,
    /// The character is idle, and lets walkers shove it by up to this distance.
    Shoved(f32),
    /// The character walks, and steps back by up to this distance for one with the right of way.
    Walking(f32),
}

/// Returns `own_move` as it must be among the characters that have been gathered.
#[inline(never)]
pub(crate) fn give_way(
    near: &mut Surroundings,
    own_move: Vec3A,
    willingness: Willingness,
) -> Vec3A {
    let (yielded, forced) = make_room(near.gathered(), own_move, willingness);
    // One that has just been put inside another leaves before that one can notice, and be displaced.
    let is_intruder = forced.is_some() && near.viewpoint.is_unseen();
    let way_clear = is_intruder.then(|| find_way_aside(near, near.viewpoint.carry)).flatten();
    let forced = way_clear.or(forced).unwrap_or_default();
    let [whole, forced] = near.place_in_row().map_or([yielded + forced, forced], |place| {
        let kept = keep_ahead(&near.viewpoint, place, [yielded + forced, forced]);
        kept.map(|moved| near.capsule().apply_axis_lock(moved))
    });
    near.viewpoint.is_walking = matches!(willingness, Willingness::Walking(_));
    near.viewpoint.forced_move = forced;
    whole
}

/// Returns the move after stepping aside, and the further move that overlaps force, if there are any.
fn make_room(
    gathered: Gathered,
    own_move: Vec3A,
    willingness: Willingness,
) -> (Vec3A, Option<Vec3A>) {
    let Gathered { viewpoint, colliders, pieces } = gathered;
    let capsule = &viewpoint.capsule;
    let (mut yielded, mut longest) = (None, own_move.length());
    let (mut forced, mut pressure, mut overlaps) = (Vec3A::ZERO, 0.0, 0.0);
    let mut is_overlapped = false;
    for piece in pieces.iter_mut().filter(|at| colliders[at.owner].kind == ColliderKind::Character)
    {
        let other = Encounter::with(viewpoint, &colliders[piece.owner], piece);
        if other.gap < -FORCED_OVERLAP * other.skin {
            let pace = viewpoint.last_own_move().map_or(0.0, Vec3A::length);
            let distance = forced_distance(other, pace);
            is_overlapped = true;
            (forced, pressure, overlaps) = (
                forced + other.away * distance,
                pressure + distance,
                overlaps + f32::from(distance > 0.0),
            );
        } else if other.gap < GIVE_WAY_RANGE * capsule.girth
            && let Some((distance, limit)) = step_back(other, willingness)
        {
            let yielded = yielded.get_or_insert_with(|| unhindered_part(viewpoint, own_move));
            *yielded +=
                other.away * (distance.at_most(limit) - yielded.dot(other.away)).at_least(0.0);
            longest = longest.at_least(limit);
        }
    }
    let friction = PACKING_FRICTION * (pressure - forced.length()).at_least(0.0);
    let forced =
        move_towards(forced, Vec3A::ZERO, friction) / (CROWDING_DAMPING * overlaps).at_least(1.0);
    (
        capsule.apply_axis_lock(yielded.unwrap_or(own_move)).clamp_length_max(longest),
        is_overlapped
            .then(|| capsule.apply_axis_lock(forced).clamp_length_max(capsule.padded_radius)),
    )
}

/// Returns as much of `own_move` as the character made in the last tick. One that is wedged must stop
/// pushing on in order to get out of the way, and one that walks freely need not.
fn unhindered_part(viewpoint: &Viewpoint, own_move: Vec3A) -> Vec3A {
    let made = viewpoint.last_own_move().unwrap_or(own_move).dot(own_move);
    if made > 0.0 {
        own_move * (made / own_move.length_squared()).at_most(1.0)
    } else {
        Vec3A::ZERO
    }
}

/// Returns how far to move out of a forced overlap, for a character that last moved by `pace`. Two
/// that are still each leave by half at once. If the `other` one is being pushed, the capsule keeps
/// up with it.
fn forced_distance(other: &Encounter, pace: f32) -> f32 {
    let overlap = -other.gap;
    let excess = overlap - FORCED_OVERLAP * other.skin;
    let half = (0.5 * overlap).at_most(excess) - other.approach.abs() - pace;
    let kept_up = (1.0 - CATCH_UP_RATE) * other.approach + CATCH_UP_RATE * excess;
    half.at_least(kept_up.at_most(MAX_KEEP_UP * overlap)).at_least(0.0)
}

/// Returns how far to step back for the `other` character, and the limit on that, if it has asked
/// for room by pressing or is already taking it.
fn step_back(other: &Encounter, willingness: Willingness) -> Option<(f32, f32)> {
    let (least_press, limit) = match willingness {
        Willingness::Shoved(limit) => (0.5 * SHOVE_PRESS, limit),
        Willingness::Walking(limit) if other.goes_first == Some(false) => {
            (0.5 * (SHOVE_PRESS + RIGHT_OF_WAY_PRESS), limit)
        }
        _ => return None,
    };
    let least_press = least_press * other.skin;
    let kept_up = other.approach + RETREAT_KEPT * other.retreat.at_least(0.0)
        - GAP_SPENT * other.gap.at_least(0.0);
    let distance = kept_up - other.gap.at_most(0.0);
    (distance > least_press).then_some((distance, limit))
}

/// Returns the velocity of, and the level way off, the head of a character that `slid` has come
/// down on.
pub(crate) fn head_below(motor: &Motor, slid: &SlideResult) -> Option<[Vec3A; 2]> {
    let (near, planes) = (&motor.near, motor.contacts.planes(slid).iter());
    let mut floors = planes.filter(|plane| plane.is_walkable);
    let head =
        floors.find(|plane| near.collider(plane.collider).kind == ColliderKind::Character)?;
    let (other, capsule) = (near.collider(head.collider), near.capsule());
    let way_off = planar_direction(capsule.apply_axis_lock(head.normal()), capsule.up)
        .unwrap_or_else(|| tie_break(&near.viewpoint, other));
    Some([other.motion.velocity.linear, way_off])
}
