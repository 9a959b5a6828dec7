//! Following an obstacle's profile inward, where its edge is rounded or bevelled.

use super::capsule::Capsule;
use super::down_cast::{DownCast, HitKind, cast_down, floor_contact, is_on_face};
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use crate::math::{Bound, Vec3A};

/// How far inward a shoulder is followed, as a fraction of the tallest obstacle. The crest of a dome of that
/// height is 0.7 of it beyond the place where the dome's slope is 45°.
const WIDEST: f32 = 0.75;
/// The number of strides across that width, and the most probes. A stride is halved at a crest or a step.
const STRIDES: f32 = 16.0;
const MOST_PROBES: usize = 64;
/// A top has levelled off once its grade is under this fraction of its edge's. A ship's roll is less than
/// that of a bevel, and a kink in a hillside leaves more.
const LEVELLED: f32 = 1.0 / 3.0;
/// The least grade, or change of grade, that is no rounding error.
const LEAST_GRADE: f32 = 0.01;

/// Returns the height at which the top of an obstacle levels off `inward` of its `edge`, which is the crest of
/// a log or the end of a bevel. A top that keeps its slope has the height of its edge.
pub(crate) fn height_of_shoulder(
    near: &mut Surroundings,
    edge: &SurfaceContact,
    inward: Vec3A,
    tallest: f32,
) -> f32 {
    let Capsule { up, skin, slop, .. } = *near.capsule();
    let grade_of = |normal: Vec3A| -normal.dot(inward) / normal.dot(up);
    let (mut last, mut grade, mut height) = (edge.point, grade_of(edge.normal), edge.point.dot(up));
    let (levelled, widest) = (LEVELLED * grade, WIDEST * tallest);
    let mut stride = widest / STRIDES;
    for _ in 0..MOST_PROBES {
        if grade <= LEAST_GRADE || stride < slop || (last - edge.point).dot(inward) > widest {
            break;
        }
        let found = probe_face(near, last + inward * stride, 4.0 * stride + skin);
        // A step up or a drop is no part of the same top.
        let found =
            found.map(|(point, normal)| (point, grade_of(normal))).filter(|&(point, next)| {
                let (least, most) = (next.at_most(grade) * stride, next.at_least(grade) * stride);
                (least - skin..=most + skin).contains(&(point - last).dot(up))
            });
        if let Some((point, next)) = found
            && next <= levelled.at_most(grade - LEAST_GRADE).at_least(LEAST_GRADE)
        {
            height = height.at_least(point.dot(up));
        }
        match found.filter(|&(_, next)| next > LEAST_GRADE) {
            Some(next) => {
                ((last, grade), stride) = (next, (2.0 * stride).at_most(widest / STRIDES))
            }
            None => stride *= 0.5,
        }
    }
    height
}

/// Returns where a face that is touched at `point` has got to, one step's run `inward`, if it leans
/// back there and is no higher than `highest`. A large round obstacle becomes walkable only farther in.
pub(crate) fn face_beyond(
    near: &mut Surroundings,
    point: Vec3A,
    inward: Vec3A,
    highest: f32,
) -> Option<(Vec3A, Vec3A)> {
    let Capsule { up, step_run, .. } = *near.capsule();
    let half = Some(0.5 * (highest - point.dot(up))).filter(|&half| half > 0.0)?;
    let found = probe_face(near, point + inward * step_run + up * half, half);
    found.filter(|(_, normal)| normal.dot(inward) < 0.0)
}

/// Returns the highest point of any face on the vertical line within `reach` of `point`, with its normal.
fn probe_face(near: &mut Surroundings, point: Vec3A, reach: f32) -> Option<(Vec3A, Vec3A)> {
    let capsule @ Capsule { up, slop, .. } = *near.capsule();
    let (from, sphere) = (point + up * reach, capsule.sphere(slop));
    let mut gathered = near.gathered_within(sphere.swept_bounds(from, point - up * reach));
    let DownCast { floor, obstacle } =
        cast_down(&mut gathered, from, 2.0 * reach, sphere, |_, _| HitKind::Any);
    let hit = obstacle.or(floor).filter(|hit| hit.depth > 0.0)?;
    let (normal, piece) = (hit.separation.normal, &gathered.pieces[hit.piece]);
    let contact = match obstacle {
        Some(_) => {
            SurfaceContact::on_floor(&capsule, piece, from - up * hit.depth, &hit.separation)
        }
        None => floor_contact(&gathered, from, &hit),
    };
    is_on_face(&contact, normal).then_some((contact.point, contact.normal))
}
