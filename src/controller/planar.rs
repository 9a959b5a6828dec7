//! The calls for a character in a plane, whose shape may be more than the kernel's capsule.

use super::character::CharacterController;
use crate::backend::bare_floor;
use crate::event::Contact;
use crate::math::{DVec3, Vec3A, Vector};
use crate::record::Value;
use crate::state::Posture;
use crate::tick::keep_to_plane;

impl CharacterController {
    /// Starts afresh at `center`, after a change between the view from the side and the one from above.
    pub(super) fn change_view(&mut self, center: DVec3) {
        let state = &mut self.state;
        state.let_go();
        (state.posture, state.has_started) = (Posture::blank(), false);
        (state.setup.gravity, state.controls.forward) = (None, Vec3A::NEG_Z);
        state.posture.set_center(center, &self.tuning.config);
        keep_to_plane(&self.tuning, state);
        state.previous_posture = state.posture;
    }

    /// Takes a `point` of a widened piece, which has this `normal` there, back to the collider.
    pub(crate) fn true_point(&self, point: Vector, normal: Vector) -> Vector {
        let widening = self.tuning.silhouette().map(|it| it.widening(self.state.posture.up));
        widening.map_or(point, |widening| point - Vector::from(widening.shift_of(normal.into())))
    }

    /// Lists the last step's contacts with the game's own colliders, each at its true point.
    pub(crate) fn true_contacts(&self) -> impl Iterator<Item = Contact> + Clone {
        let real = self.contacts().iter().filter(|contact| contact.collider != bare_floor());
        real.map(|it| Contact { point: self.true_point(it.point, it.normal), ..*it })
    }

    /// Makes the character's right the way along the ground that is nearer to `direction`.
    #[cfg(feature = "dim2")]
    pub(crate) fn choose_right(&mut self, direction: Vec3A) {
        let (controls, up) = (&mut self.state.controls, self.state.posture.up);
        if up.z == 0.0 && controls.forward.cross(up).dot(direction) < 0.0 {
            controls.forward = -controls.forward;
        }
    }
}
