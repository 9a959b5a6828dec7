//! Foreseeing that a mover pushes other characters into this one.
//!
//! A character sees another's move only a tick later, which is too late when a wall drives that move.
//! So each one that is near a kinematic or a heavy body says so on its collider, and those behind it
//! pass that on. Only they then work out how far the body is about to push the whole row.

use arrayvec::ArrayVec;

use super::viewpoint::Viewpoint;
use crate::backend::{BodyRef, ColliderRef, Role, all_colliders_near, is_really_near};
use crate::geometry::{Bounds, Plane};
use crate::math::{Bound, Vec3A, longer, planar_direction, reject};
use crate::support::Motion;

/// The most other characters that are followed. The nearest are kept.
const MAX_IN_ROW: usize = 24;
/// How many times the pushes are passed on. Each round follows a straight row from end to end, and
/// the others are for a row that bends.
const ROUNDS: usize = 3;

/// Returns the place in a row that `collider` gives this character, if it gives one. The gather of
/// `bounds` has found it in the box `searched`.
#[inline]
pub(super) fn place_behind(
    viewpoint: &Viewpoint,
    collider: ColliderRef,
    searched: &Bounds,
    bounds: &Bounds,
) -> Option<u8> {
    let query = viewpoint.query;
    query.own_body?;
    let ahead = match query.world.role_of(collider) {
        Some(Role::InRow(place)) => place,
        Some(_) => return None,
        None => is_pusher(viewpoint, collider).then_some(0)?,
    };
    is_really_near(query.world, collider, searched, viewpoint.margins(bounds)).then_some(ahead + 1)
}

fn is_pusher(viewpoint: &Viewpoint, collider: ColliderRef) -> bool {
    let body = viewpoint.query.world.parent_of(collider);
    let can_push = |body: BodyRef| match body.is_dynamic() {
        true => !body.is_sleeping() && body.mass() >= viewpoint.query.own_mass,
        false => !(body.is_fixed() || body.is_character),
    };
    body.is_some_and(can_push)
        && viewpoint.ridden.is_none_or(|ridden| Some(ridden.handle) != collider.parent())
}

/// One character of the row, as the tick starts.
#[derive(Clone, Copy)]
struct Member {
    /// The centre of its capsule, relative to this character's base.
    center: Vec3A,
    half_height: f32,
    radius: f32,
    skin: f32,
    /// How far it is about to be pushed, beyond the carry.
    push: Vec3A,
}

impl Member {
    /// Returns the moves that keep `other` clear of this one once it has been pushed.
    fn leaves_room_for(&self, other: &Self, up: Vec3A) -> Option<Plane> {
        let (apart, reach) = (other.center - self.center, self.radius + other.radius);
        let height = (apart.dot(up).abs() - self.half_height - other.half_height).at_least(0.0);
        let normal = planar_direction(apart, up).filter(|_| height < reach)?;
        let touching = ((reach + self.skin.at_least(other.skin)).powi(2) - height * height).sqrt();
        let (approach, gap) = (self.push.dot(normal), reject(apart, up).length() - touching);
        (approach > 0.0).then_some(Plane { normal, offset: approach - gap.at_least(0.0) })
    }
}

/// Returns each of the `moves` as it must be to leave room for the characters that are about to be pushed,
/// given this one's `place` in their row.
pub(super) fn keep_ahead(viewpoint: &Viewpoint, place: u8, moves: [Vec3A; 2]) -> [Vec3A; 2] {
    let Viewpoint { query, capsule, .. } = viewpoint;
    let spacing = 2.0 * capsule.padded_girth() + query.max_mover_travel();
    let bounds = capsule.bounds_at(Vec3A::ZERO).loosened(f32::from(place) * spacing);
    let searched = viewpoint.space_to_search(&bounds);
    let mut row = find_row(viewpoint, &searched);
    if !row.is_empty() {
        all_colliders_near(query.world, &searched, query.widest_margins(), |collider| {
            let is_solid = || query.surface(collider).solid;
            if is_pusher(viewpoint, collider) && query.admits(collider) && is_solid() {
                push_row(viewpoint, collider, &mut row);
            }
            true
        });
    }
    let longest = row.iter().map(|member| member.push.length()).fold(0.0, Bound::at_least);
    let obey =
        |moved: Vec3A, plane: Plane| moved - plane.normal * plane.clearance(moved).at_most(0.0);
    for from in (0..if longest > 0.0 { ROUNDS } else { 0 }).flat_map(|_| (0..MAX_IN_ROW).rev()) {
        let Some(pushed) = row.get(from).copied() else { continue };
        for other in &mut row {
            let plane = pushed.leaves_room_for(other, capsule.up);
            other.push =
                plane.map_or(other.push, |it| obey(other.push, it).clamp_length_max(longest));
        }
    }
    let (radius, skin, half_height) = (capsule.girth, capsule.skin, capsule.half_height());
    let own = Member { center: 0.5 * capsule.core, half_height, radius, skin, push: Vec3A::ZERO };
    moves.map(|wanted| {
        let limit = longest.at_least(wanted.length());
        let planes = row.iter().filter_map(|member| member.leaves_room_for(&own, capsule.up));
        planes.fold(wanted, |moved, plane| obey(moved, plane).clamp_length_max(limit))
    })
}

/// Lists the other characters within `searched` that are in a row, from the nearest.
fn find_row(viewpoint: &Viewpoint, searched: &Bounds) -> ArrayVec<Member, MAX_IN_ROW> {
    let (query, mut row) = (viewpoint.query, ArrayVec::<Member, MAX_IN_ROW>::new());
    let order = |member: &Member| (member.center.length_squared(), member.center.to_array());
    all_colliders_near(query.world, searched, query.widest_margins(), |collider| {
        if matches!(query.world.role_of(collider), Some(Role::InRow(_)))
            && (query.admits(collider) && query.surface(collider).solid)
            && is_really_near(query.world, collider, searched, query.widest_margins())
            && let Some((body, size)) = query.world.parent_of(collider).zip(collider.capsule_size())
        {
            let center = (body.pose().translation.as_dvec3() - viewpoint.origin).as_vec3a();
            let ((half_height, radius), skin) = (size, collider.contact_skin());
            let member = Member { center, half_height, radius, skin, push: Vec3A::ZERO };
            let place = row.partition_point(|other| order(other) < order(&member));
            if place < MAX_IN_ROW {
                row.truncate(MAX_IN_ROW - 1);
                row.insert(place, member);
            }
        }
        true
    });
    row
}

/// Gives each member of the `row` the push of the mover `collider`, if that is its longest.
fn push_row(viewpoint: &Viewpoint, collider: ColliderRef, row: &mut [Member]) -> Option<()> {
    let Viewpoint { query, capsule, origin, carry, .. } = viewpoint;
    let motion = Motion::observe(query, collider.parent()?, query.world.parent_of(collider)?);
    (motion.is_valid() && (motion.start != motion.end || *carry != Vec3A::ZERO)).then_some(())?;
    for member in row {
        let (center, axis) = (origin.as_vec3a() + member.center, capsule.up * member.half_height);
        let [front, on_core] =
            collider.nearest_points(&motion.start, [center - axis, center + axis]);
        let ((normal, distance), travel) =
            ((on_core - front).normalize_and_length(), motion.displacement_at(front.as_dvec3()));
        let gap = distance - member.radius - member.skin - collider.contact_skin();
        let depth = (travel - carry).dot(normal) - gap.at_least(0.0);
        if 0.0 < depth && depth < query.longest_move() && capsule.is_wall(normal) {
            member.push = longer(member.push, reject(normal, capsule.up) * depth);
        }
    }
    Some(())
}
