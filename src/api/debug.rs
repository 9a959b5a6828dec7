//! Drawing a character for debugging, in either dimension.

use super::rapier::math::Vector;
#[cfg(feature = "debug-render")]
use super::rapier::prelude::{
    ColliderBuilder, ColliderHandle, DebugRenderBackend, DebugRenderObject,
};
use super::{CharacterController, lower};
use crate::controller::Facade;
use crate::line_kind::LineKind;

/// One line of a character's debug drawing, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// Where the line starts.
    pub from: Vector,
    /// Where it ends.
    pub to: Vector,
    /// What it shows.
    pub kind: LineKind,
}

impl DebugLine {
    pub(super) fn all_of(kernel: &crate::controller::CharacterController) -> Vec<Self> {
        let mut lines = Vec::new();
        kernel.draw(&mut |from, to, kind| {
            lines.push(Self { from: lower(from), to: lower(to), kind })
        });
        lines
    }
}

impl CharacterController {
    /// Lines for the character's body, its ground, its other contacts and its velocities, as they are
    /// after the last step.
    pub fn debug_lines(&self) -> Vec<DebugLine> {
        DebugLine::all_of(self.kernel())
    }

    /// Gives those lines to a backend of Rapier's debug render, as those of a collider that is in no set.
    #[cfg(feature = "debug-render")]
    pub fn debug_render(&self, backend: &mut impl DebugRenderBackend) {
        let stand_in = ColliderBuilder::ball(self.config().capsule_radius)
            .translation(self.position())
            .build();
        let object = DebugRenderObject::Collider(ColliderHandle::invalid(), &stand_in);
        if backend.filter_object(object) {
            for DebugLine { from, to, kind } in self.debug_lines() {
                backend.draw_line(object, from, to, kind.color());
            }
        }
    }
}
