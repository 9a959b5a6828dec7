//! A walk over the ground, as a row of strides.

use super::capsule::Capsule;
use super::contact_plane::{ContactPlane, MAX_CONTACT_PLANES};
use super::context::{Motor, SlideResult};
use super::footing::Stride;
use super::ground::{find_ground, find_raised_ground};
use super::ground_start::GroundStart;
use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::open_ground::move_over_open_ground;
use super::path::{Path, SlideConstraint, Start};
use super::shortcut::is_in_doubt;
use super::slide::slide;
use super::stride::{Ending, take_stride};
use super::surface_contact::SurfaceContact;
use super::sweep::{SweepRequest, sweep};
use super::walls::{Wall, Walls, deepest_wall};
use crate::math::{Bound, Vec3A, planar_direction, shear_onto_plane};

/// The longest stride, in padded radii. The core stays outside a wall that such a stride leads into,
/// so the way back out is known without a sweep.
pub(crate) const MAX_STRIDE: f32 = 0.6;
/// The most strides of full length in one walk. The rest of a longer walk is made by one slide, so
/// that a huge speed or time step takes bounded time.
const MAX_STRIDES: f32 = 32.0;
/// The same for a thin capsule, whose strides are shorter.
const MAX_THIN_STRIDES: f32 = 256.0;
/// A wall that faces down by more than this cosine, that of 26°, is a roof. A climb follows any other aside.
const ROOF_COS: f32 = 0.9;

/// Where a move over the ground has ended.
pub(crate) struct Walked {
    /// What the capsule has met on the way.
    pub slide: SlideResult,
    /// The ground under it, unless it has walked off an edge.
    pub ground: Option<SurfaceContact>,
}

/// Returns the first stride of a walk by `travel`, and how many such strides it has.
#[inline(always)]
pub(crate) fn divide_into_strides(capsule: &Capsule, travel: Vec3A) -> (Vec3A, f32) {
    let longest = MAX_STRIDE * capsule.padded_radius;
    if travel.length_squared() <= longest * longest {
        return (travel, 1.0);
    }
    let most = if capsule.is_thin() { MAX_THIN_STRIDES } else { MAX_STRIDES };
    let count = (travel.length() / longest).ceil().at_most(most);
    (travel / count, count)
}

/// Walks the level `travel`, and leaves `start` on the last ground. `lay` puts each stride on the
/// ground with a given normal, `make` makes it, and `on_ground` is shown the ground at both its ends.
#[inline(always)]
pub(crate) fn walk(
    motor: &mut Motor,
    start: &mut GroundStart,
    travel: Vec3A,
    lay: impl Fn(Vec3A, Vec3A, Vec3A) -> Vec3A,
    mut make: impl FnMut(&mut Motor, &GroundStart, Vec3A) -> Walked,
    mut on_ground: impl FnMut(&Capsule, Vec3A, [Vec3A; 2]),
) -> Walked {
    let (mut stride, mut remaining) = divide_into_strides(motor.near.capsule(), travel);
    loop {
        let along = lay(stride, start.normal, motor.near.capsule().up);
        let (from, count) =
            (start.base(&motor.near), leap_count(motor.near.capsule(), stride, remaining));
        let leapt = (count > 1.0).then(|| leap(motor, start, along * count)).flatten();
        remaining -= if leapt.is_some() { count } else { 1.0 };
        let walked = leapt.unwrap_or_else(|| make(motor, start, along));
        // A body that has overrun the capsule is seen on its true side only from the tick's start.
        if walked.slide.is_squeezed && remaining > 0.0 {
            (stride, remaining) = (stride * (remaining + 1.0), 1.0);
            continue;
        }
        let goes_on = remaining > 0.0;
        let Some(ground) = &walked.ground else {
            if let Some(ground) = find_raised_ground(motor, walked.slide.position) {
                let slide = motor.contacts.begin_slide(ground.position);
                return Walked { slide, ground: Some(ground) };
            }
            return if goes_on { fly_on(motor, &walked, along * remaining) } else { walked };
        };
        on_ground(motor.near.capsule(), ground.position - from, [start.normal, ground.normal]);
        *start = GroundStart::on(motor.near.capsule(), ground);
        // The strides that remain would all be stopped alike.
        if !goes_on || ground.position == from {
            return walked;
        }
        // A wall that has pushed the capsule along its way has made that much of the walk for it.
        let is_mover =
            |plane: &ContactPlane| motor.near.collider(plane.collider).kind == ColliderKind::Mover;
        if motor.contacts.planes_met(&walked.slide).iter().any(is_mover) {
            let lead = (ground.position - from).dot(stride) / stride.length_squared() - 1.0;
            if lead >= remaining {
                return walked;
            }
            stride *= 1.0 - lead.at_least(0.0) / remaining;
        }
    }
}

/// Returns how many of the `remaining` strides are tried at once. A thin capsule takes as many as are as
/// long as one stride of a capsule with its girth.
#[inline(always)]
pub(crate) fn leap_count(capsule: &Capsule, stride: Vec3A, remaining: f32) -> f32 {
    match remaining > 1.0 && capsule.is_thin() {
        true => (MAX_STRIDE * capsule.girth / stride.length()).floor().clamp(1.0, remaining),
        false => 1.0,
    }
}

/// Makes several strides at once, if they lead over open ground and a sweep finds nothing on the way.
#[inline(never)]
fn leap(motor: &mut Motor, start: &GroundStart, along: Vec3A) -> Option<Walked> {
    let (capsule, from) = (*motor.near.capsule(), start.base(&motor.near));
    motor.near.gathered_within(capsule.swept_bounds(from, from + along));
    let ground = move_over_open_ground(&mut motor.near, Start::At(from + along), from + along)?;
    let shape = capsule.cast_shape(capsule.padded_radius - capsule.slop);
    let request = SweepRequest {
        from: start.from,
        to: ground.position,
        shape,
        search: motor.near.begin_search(),
        planes: &[],
        is_crushed: false,
    };
    let is_clear = sweep(motor.near.gathered(), &request).first_hit.is_none();
    is_clear.then(|| Walked {
        slide: motor.contacts.begin_slide(ground.position),
        ground: Some(ground),
    })
}

/// Makes the `rest` of a move that has `walked` off an edge.
fn fly_on(motor: &mut Motor, walked: &Walked, rest: Vec3A) -> Walked {
    let (from, constraint) = (walked.slide.position, SlideConstraint::NoClimbing);
    let slide = slide(motor, Path { from: Start::At(from), to: from + rest, constraint });
    Walked { slide, ground: None }
}

/// Makes one stride by `along`, which lies along the ground.
#[inline]
pub(crate) fn stride(motor: &mut Motor, start: &GroundStart, along: Vec3A) -> Walked {
    let target = start.base(&motor.near) + along;
    match move_over_open_ground(&mut motor.near, start.from, target) {
        Some(ground) => {
            Walked { slide: motor.contacts.begin_slide(ground.position), ground: Some(ground) }
        }
        None => {
            let is_fixed = |collider: &NearbyCollider| collider.kind == ColliderKind::Fixed;
            let is_calm = motor.near.viewpoint.carry == Vec3A::ZERO
                && motor.near.colliders().iter().all(is_fixed);
            stride_among_obstacles(motor, start, along, is_calm)
        }
    }
}

/// Where all `is_calm`, the capsule is taken to start with room until its stride shows otherwise.
#[inline(never)]
fn stride_among_obstacles(
    motor: &mut Motor,
    start: &GroundStart,
    along: Vec3A,
    is_calm: bool,
) -> Walked {
    let (capsule, unmoved) = (*motor.near.capsule(), start.base(&motor.near));
    let constraint = SlideConstraint::OnPlane(start.normal);
    let slide_to = |motor: &mut Motor, to| slide(motor, Path { from: start.from, to, constraint });

    // Whatever moves has its turn first, so that the stride is made among still pieces.
    let own = along.clamp_length_max(1.001 * MAX_STRIDE * capsule.padded_radius);
    let pushed = match is_calm && own == along {
        true => motor.contacts.begin_slide(unmoved),
        false => slide_to(motor, unmoved + (along - own)),
    };
    let rest = rest_of_move(motor, start, &pushed, unmoved + along, own);
    let stride = Stride { start, from: pushed.position, along: rest, climbs_kerbs: false };
    let max_drop = stride.max_drop(&capsule);
    if pushed.is_squeezed {
        // No place near by has room, so there is none to search for.
        let slide = slide_to(motor, unmoved + along);
        return Walked { ground: find_ground(motor, slide.position, max_drop), slide };
    }

    let mut walls = Walls::new();
    let ending = take_stride(&mut motor.near, &stride, &mut walls);
    let had_room = |wall: &Wall| wall.contact.clearance(unmoved) > -capsule.slop;
    if is_calm
        && (matches!(ending, Ending::Blocked) || !walls.iter().all(had_room))
        && deepest_wall(&mut motor.near, unmoved, unmoved).is_some()
    {
        return stride_among_obstacles(motor, start, along, false);
    }
    if own == along && is_in_doubt(&mut motor.near, &stride, own.length(), &ending, &walls) {
        return in_halves(motor, start, along, &mut self::stride);
    }
    let ground = match ending {
        Ending::Ground(ground) | Ending::Brushing(ground) => {
            let is_still = ground.position.distance(stride.from) < 2.0 * capsule.tolerance;
            Some(if is_still { SurfaceContact { position: stride.from, ..ground } } else { ground })
        }
        Ending::Blocked => find_ground(motor, stride.from, max_drop),
        Ending::Air(normal) => {
            let to = unmoved + shear_onto_plane(along, normal, capsule.up);
            let constraint = SlideConstraint::OnPlane(normal);
            let slide = slide(motor, Path { from: start.from, to, constraint });
            // Walls may turn the slide to another place than any that the stride has tried.
            let is_turned = slide.position.distance(to) > capsule.slop;
            let ground = is_turned.then(|| find_ground(motor, slide.position, max_drop)).flatten();
            return Walked { slide, ground };
        }
    };
    Walked { slide: list_contacts(motor, &pushed, &mut walls, ground.as_ref()), ground }
}

/// Lists what a stride that ends on `ground` touches, of its `walls` and of what has `pushed` it.
fn list_contacts(
    motor: &mut Motor,
    pushed: &SlideResult,
    walls: &mut Walls,
    ground: Option<&SurfaceContact>,
) -> SlideResult {
    let Capsule { up, skin, slop, .. } = *motor.near.capsule();
    let position = ground.map_or(pushed.position, |ground| ground.position);
    let mut slide = motor.contacts.begin_slide(position);
    for index in 0..motor.contacts.planes(pushed).len() {
        let contact = motor.contacts.planes(pushed)[index];
        let is_moving = contact.firmness.travel > 0.0
            || motor.near.collider(contact.collider).kind.is_loose_body();
        let is_climbed = !contact.is_walkable
            && ground.is_some_and(|ground| ground.point.distance(contact.point) < skin);
        // A body that has overrun the capsule is a wall on its far side.
        let is_same = |wall: &Wall| wall.contact.is_on_piece_of(&contact);
        walls.retain(|wall| !is_same(wall) || wall.contact.normal().dot(contact.normal()) > 0.0);
        if is_moving && !is_climbed && !walls.iter().any(is_same) {
            motor.contacts.add(&mut slide, contact);
        }
    }
    let room = MAX_CONTACT_PLANES - motor.contacts.planes(&slide).len();
    // A roof takes nothing from a level velocity, so the step that lifts the capsule into it is the wall.
    let is_roof = |wall: &&Wall| wall.contact.normal().dot(up) < -ROOF_COS && wall.tread.is_edge();
    let steps = walls.iter().filter(is_roof).filter_map(|roof| {
        let &SurfaceContact { collider, part, point, .. } = ground?;
        let firmness = motor.near.collider(collider).firmness(&motor.near.viewpoint, None);
        Some(ContactPlane { plane: roof.line, point, collider, part, firmness, ..roof.contact })
    });
    let met = walls.iter().map(|wall| wall.contact).chain(steps);
    met.take(room).for_each(|contact| motor.contacts.add(&mut slide, contact));
    motor.contacts.retain_touching(&mut slide, position, slop);
    slide
}

/// Returns the move that is left towards `target`, once the capsule has been `pushed`. Without a
/// push it is the capsule's `own`.
fn rest_of_move(
    motor: &Motor,
    start: &GroundStart,
    pushed: &SlideResult,
    target: Vec3A,
    own: Vec3A,
) -> Vec3A {
    let Capsule { up, padded_radius, slop, .. } = *motor.near.capsule();
    let push = own - (target - pushed.position);
    let mut rest = own;
    if push.length() > slop {
        // The way back may lead up a step that has done the pushing, but is no longer than a stride.
        let back = (own - push).dot(push.normalize()) + MAX_STRIDE * padded_radius;
        rest = own - push - push.normalize() * back.at_most(0.0);
    }
    // A light body that is about to be stopped may be seen anywhere, even on the far side.
    for contact in motor.contacts.planes(pushed) {
        let is_overrun = !contact.is_walkable && contact.clearance(pushed.position) < -slop;
        let away =
            planar_direction(contact.normal(), up).filter(|_| is_overrun).unwrap_or_default();
        rest -= away * rest.dot(away).at_most(0.0);
    }
    if rest == own { own } else { shear_onto_plane(rest, start.normal, up) }
}

/// Has `make` make the stride `along` as two of half its length.
pub(super) fn in_halves(
    motor: &mut Motor,
    start: &GroundStart,
    along: Vec3A,
    make: &mut dyn FnMut(&mut Motor, &GroundStart, Vec3A) -> Walked,
) -> Walked {
    let half = 0.5 * along;
    let (first, capsule) = (make(motor, start, half), *motor.near.capsule());
    match &first.ground {
        None => fly_on(motor, &first, half),
        Some(ground) if ground.position == start.base(&motor.near) => first,
        Some(ground) => {
            let half = shear_onto_plane(half, ground.normal, capsule.up);
            make(motor, &GroundStart::on(&capsule, ground), half)
        }
    }
}
