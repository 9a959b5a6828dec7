//! Skipping the tick of a character at rest.
//!
//! A tick is a function of the state, the time step, gravity and the colliders nearby. If one left
//! the state as it was, so will the next, until one of those changes. So skipping it never changes
//! a result, and none of this needs saving.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rapier3d::prelude::{Aabb, Collider, ColliderHandle, Pose, SharedShape, Vector};

use super::ride::collider_pose;
use super::state::State;
use crate::collision::Viewer;
use crate::snapshot::Mode;
use crate::world::Margins;

/// The most colliders that are watched. Among more, a character just runs its ticks.
const MOST_WATCHED: usize = 6;

/// A fixed collider, as it was.
#[derive(Clone, Debug)]
struct Watched {
    handle: ColliderHandle,
    pose: Pose,
    /// While this share is held, Rapier can only change the shape by making a new one.
    shape: SharedShape,
}

/// A tick that changed nothing, and all that it depended on.
#[derive(Clone, Debug)]
struct QuietTick {
    state: State,
    clock: (f32, f32, Vector),
    /// The space that the tick looked at, in the world.
    explored: Aabb,
    watched: ArrayVec<Watched, MOST_WATCHED>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rest {
    /// Says whether there is a quiet tick, without the cache miss of looking.
    is_resting: bool,
    /// Boxed, so that a crowd on the move lies close together in memory.
    quiet: Box<Option<QuietTick>>,
}

impl Rest {
    /// Whether the coming tick may well change nothing, which is worth a copy to find out.
    pub fn may_begin(state: &State, viewer: &Viewer) -> bool {
        // A game's rules may change unseen, so a step with rules is never skipped.
        viewer.surfaces.is_none()
            && state.velocity == Vector::ZERO
            && state.mode == Mode::Ground
            && !state.controls.is_moving()
            && state.support.as_ref().is_some_and(|ground| ground.attachment.is_none())
    }

    /// Remembers a tick that left `state` unchanged, if only fixed colliders are near.
    pub fn begin(&mut self, state: &State, viewer: &Viewer, explored: Aabb, dt: f32) {
        let mut watched = ArrayVec::new();
        self.is_resting = all_near(viewer, &explored, |handle, collider, pose| {
            watched
                .try_push(Watched { handle, pose, shape: collider.shared_shape().clone() })
                .is_ok()
        });
        if self.is_resting {
            let clock = clock(viewer, dt);
            *self.quiet = Some(QuietTick { state: *state, clock, explored, watched });
        }
    }

    /// Whether this tick can be skipped. If not, the rest is over.
    #[inline]
    pub fn continues(&mut self, state: &mut State, viewer: &Viewer, dt: f32) -> bool {
        if self.is_resting
            && viewer.surfaces.is_none()
            && let Some(quiet) = &mut *self.quiet
            && quiet.repeats(state, viewer, dt)
        {
            return true;
        }
        self.end();
        false
    }

    pub fn end(&mut self) {
        if std::mem::take(&mut self.is_resting) {
            *self.quiet = None;
        }
    }
}

impl QuietTick {
    /// Whether a tick would still change nothing. If so, this takes in the camera's direction,
    /// which is all that the tick would have done.
    fn repeats(&mut self, state: &mut State, viewer: &Viewer, dt: f32) -> bool {
        let mut controls = state.controls;
        controls.aim(state.posture.up);
        if !viewer.config.movement.lock_facing {
            (self.state.controls.look, self.state.controls.forward) =
                (controls.look, controls.forward);
        }
        let given = std::mem::replace(&mut state.controls, controls);
        let mut watched = self.watched.iter();
        let is_unchanged = self.clock == clock(viewer, dt)
            && self.state == *state
            && all_near(viewer, &self.explored, |handle, collider, pose| {
                watched.next().is_some_and(|old| {
                    old.handle == handle
                        && old.pose == pose
                        && Arc::ptr_eq(&old.shape.0, &collider.shared_shape().0)
                })
            })
            && watched.next().is_none();
        if !is_unchanged {
            state.controls = given;
        }
        is_unchanged
    }
}

fn clock(viewer: &Viewer, dt: f32) -> (f32, f32, Vector) {
    (dt, viewer.world.params.dt, viewer.world.gravity)
}

/// Whether every collider that a tick would look at is fixed, and passes `test`.
fn all_near(
    viewer: &Viewer,
    space: &Aabb,
    mut test: impl FnMut(ColliderHandle, &Collider, Pose) -> bool,
) -> bool {
    let margins = Margins { movers: viewer.mover_travel(), characters: viewer.mover_travel() };
    viewer.world.all_colliders_near(space, margins, |handle, collider| {
        let body = collider.parent().and_then(|body| viewer.world.bodies.get(body));
        let is_fixed = body.is_none_or(|body| body.is_fixed() && body.is_enabled());
        let pose = || collider_pose(collider, body.map(|body| *body.position()));
        !viewer.admits(collider) || (is_fixed && test(handle, collider, pose()))
    })
}
