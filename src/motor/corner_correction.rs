//! Corner correction: moving a rising capsule aside from the edge of a roof that it would only
//! graze, so that the jump loses no height.

use super::capsule::Capsule;
use super::contact_plane::ContactPlane;
use super::context::{Motor, SlideResult};
use super::down_cast::SHEER_COS;
use super::overlap::fits;
use super::path::{Path, Start};
use super::slide::slide;
use crate::math::{Bound, Vec3A, planar_direction};

/// Makes the move of `path` again, beside the edge that has turned `slid` down. It fails unless the
/// bare capsule is at most `max_graze` under that edge, and has room to pass it.
pub(crate) fn correct_corner(
    motor: &mut Motor,
    slid: &SlideResult,
    path: Path,
    max_graze: f32,
) -> Option<SlideResult> {
    let capsule = *motor.near.capsule();
    let Capsule { up, core, padded_radius, skin, slop, tolerance, .. } = capsule;
    let is_roof = |plane: &ContactPlane| plane.normal().dot(up) < -SHEER_COS;
    let edge = *motor.contacts.planes_met(slid).iter().find(|plane| is_roof(plane))?;
    let outward = planar_direction(capsule.apply_axis_lock(edge.normal()), up)?;
    let graze = padded_radius * (1.0 - edge.normal().dot(outward)) - skin;
    let beside = |base: Vec3A| {
        base + outward
            * (padded_radius + tolerance - (base - edge.point).dot(outward)).at_least(0.0)
    };
    // A roof that slopes on beyond the point touched is no edge, and leaves no room level with it.
    let target = beside(path.to);
    let level_with_edge = target + up * (edge.point - target - core).dot(up).at_least(0.0);
    if graze > max_graze + slop || !fits(&mut motor.near, level_with_edge, skin - slop) {
        return None;
    }
    let start = beside(motor.near.viewpoint.carry);
    let aside = slide(motor, Path { to: start, ..path });
    let risen = slide(motor, Path { from: Start::At(aside.position), to: target, ..path });
    let is_clear = !motor.contacts.planes_met(&risen).iter().any(is_roof);
    (is_clear && !aside.is_squeezed && !risen.is_squeezed).then_some(risen)
}
