//! Skipping the ticks of a character that is at rest, or that a wall holds still.
//!
//! A tick is a function of the state, the time steps, gravity, and the colliders nearby with their
//! rules. If one tick has left the state as it was, so will the next, until one of those changes.
//! Sleeping therefore never changes a result, and none of it needs to be saved.

use arrayvec::ArrayVec;

use super::context::Givens;
use crate::backend::{
    ColliderRef, MeshCache, PAUSE_AFTER_EDIT, QueryContext, ShapeWatch, all_colliders_near,
};
use crate::geometry::Bounds;
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{Pose, Vec3A, is_same_pose};
use crate::state::State;
use crate::surface::Surface;

/// The most colliders that a sleeping character watches. Among more it stays awake, so that the
/// list never allocates.
const MAX_WATCHED: usize = 8;

/// A fixed collider, as it was when the character fell asleep.
#[derive(Clone, Debug)]
struct WatchedCollider {
    handle: ColliderHandle,
    body: Option<RigidBodyHandle>,
    /// Whether it lies under a character that is seen from above, and so is no wall.
    is_floor: bool,
    pose: Pose,
    shape: ShapeWatch,
    contact_skin: f32,
    surface: Surface,
}

/// The inputs of a tick that are in neither the state nor the list of colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Conditions {
    dt: f32,
    world_dt: f32,
    gravity: Vec3A,
    has_rules: bool,
    /// The friction of the ground. That of other colliders has no effect.
    friction: Option<f32>,
}

impl Conditions {
    #[inline(always)]
    fn new(&Givens { query, dt, .. }: &Givens, state: &State) -> Self {
        let ground = state.mode.ground().and_then(|ground| query.world.collider(ground.collider));
        Self {
            dt,
            world_dt: query.world.params.dt,
            gravity: query.world.gravity,
            friction: ground.map(ColliderRef::friction),
            has_rules: query.surfaces.is_some(),
        }
    }
}

/// A tick that changed nothing, and all that it depended on.
#[derive(Clone, Debug)]
pub(crate) struct IdleTick {
    state: State,
    conditions: Conditions,
    /// The box in the world that the tick searched.
    searched: Bounds,
    watched: ArrayVec<WatchedCollider, MAX_WATCHED>,
}

/// What a character keeps from one tick for the next. A sleeper searches no mesh, so the two share
/// their memory.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant)]
pub(crate) enum Cache {
    Awake(MeshCache),
    Asleep(IdleTick),
}

impl Default for Cache {
    fn default() -> Self {
        Self::Awake(MeshCache::default())
    }
}

impl Cache {
    /// Lends the triangles around the character. A tick that needs none is spared a miss of the
    /// processor's cache.
    #[inline(always)]
    pub fn meshes(&mut self) -> &mut MeshCache {
        match self {
            Self::Awake(meshes) => meshes,
            Self::Asleep(_) => self.clear(),
        }
    }

    #[cold]
    fn clear(&mut self) -> &mut MeshCache {
        *self = Self::default();
        self.meshes()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sleep {
    /// Whether the `cache` holds an idle tick. Following its pointer to find out would miss the
    /// processor's cache.
    is_asleep: bool,
    /// Whether the last tick was skipped.
    pub has_skipped: bool,
    /// For how many more idle ticks the character stays awake, since a shape near it was edited.
    pause: u16,
    /// The cache is boxed so that the controllers of a moving crowd lie close together in memory.
    pub cache: Box<Cache>,
}

impl Sleep {
    /// Says whether this tick can be skipped. If it cannot, the character wakes up.
    #[inline]
    pub fn continues(&mut self, givens: &Givens, state: &mut State) -> bool {
        if self.is_asleep
            && let Cache::Asleep(idle_tick) = &mut *self.cache
            && idle_tick.repeats(givens, state)
        {
            self.has_skipped = true;
            return true;
        }
        self.wake_up();
        false
    }

    /// Says whether the coming tick is likely to change nothing. Only then is it worth copying the
    /// state in order to find out.
    #[inline]
    pub fn may_begin(state: &State) -> bool {
        state.previous_posture == state.posture
            && state.mode.ground().is_some_and(|ground| ground.attachment.is_none())
            // The search for a ladder reads colliders that a sleeper does not watch.
            && !(state.controls.input.grab && state.is_moving())
    }

    /// Falls asleep after a tick that sent no event, if it has left `state` as it was `before` and
    /// only fixed colliders are near.
    pub fn try_begin(
        &mut self,
        givens: &Givens,
        before: &mut State,
        state: &State,
        searched: Bounds,
    ) {
        before.controls.update_forward(before.posture.up);
        if before != state {
            return;
        }
        if self.pause > 0 {
            self.pause -= 1;
            return;
        }
        let (query, mut watched) = (givens.query, ArrayVec::new());
        self.is_asleep = all_fixed_near(query, &searched, |collider, pose| {
            let (handle, shape) = (collider.handle(), ShapeWatch::new(collider, &pose, &searched));
            let (contact_skin, surface) = (collider.contact_skin(), query.surface(collider));
            let (body, is_floor) = (collider.parent(), query.is_floor(collider));
            watched
                .try_push(WatchedCollider {
                    handle,
                    body,
                    is_floor,
                    pose,
                    shape,
                    contact_skin,
                    surface,
                })
                .is_ok()
        });
        if self.is_asleep {
            let conditions = Conditions::new(givens, state);
            *self.cache = Cache::Asleep(IdleTick { state: *state, conditions, searched, watched });
        }
    }

    #[inline]
    pub fn wake_up(&mut self) {
        if std::mem::take(&mut self.is_asleep)
            && let Cache::Asleep(IdleTick { watched, .. }) = &*self.cache
        {
            self.has_skipped = false;
            let edited = watched.iter().filter(|old| old.shape.has_been_replaced());
            let edited: ArrayVec<_, MAX_WATCHED> = edited.map(|old| old.handle).collect();
            let meshes = self.cache.clear();
            for collider in edited {
                self.pause = PAUSE_AFTER_EDIT;
                meshes.pause(collider);
            }
        }
    }
}

impl IdleTick {
    /// Says whether a tick would still change nothing. If so, it takes in the camera's new
    /// direction, which is all that the tick would have done unless the character steers or faces by it.
    fn repeats(
        &mut self,
        givens @ &Givens { tuning, query, .. }: &Givens,
        state: &mut State,
    ) -> bool {
        let mut controls = state.controls;
        controls.update_forward(state.posture.up);
        if !tuning.config.movement.lock_facing && !state.is_moving() {
            (self.state.controls.look, self.state.controls.forward) =
                (controls.look, controls.forward);
        }
        let given = std::mem::replace(&mut state.controls, controls);
        let mut watched = self.watched.iter();
        let is_unchanged = self.conditions == Conditions::new(givens, state)
            && is_untouched(&self.state, state)
            && all_fixed_near(query, &self.searched, |collider, pose| {
                watched.next().is_some_and(|old| {
                    old.handle == collider.handle()
                        && (old.body, old.is_floor) == (collider.parent(), query.is_floor(collider))
                        && is_same_pose(&old.pose, &pose)
                        && old.contact_skin == collider.contact_skin()
                        && old.shape.is_unchanged(collider, &pose, &self.searched)
                        && (query.surfaces.is_none() || old.surface == query.surface(collider))
                })
            })
            && watched.next().is_none();
        if !is_unchanged {
            state.controls = given;
        }
        is_unchanged
    }
}

/// Says whether the game has left `new` as the `old` state that it fell asleep in. The first four fields
/// change only in a tick, or with a call that changes others or wakes the character.
#[inline]
fn is_untouched(old: &State, new: &State) -> bool {
    macro_rules! compare {
        ($($field:ident)*) => {{
            let State { last_tick: _, climb: _, reported: _, counter_scale: _, $($field),* } = old;
            true $(&& *$field == new.$field)*
        }};
    }
    compare!(
        setup controls posture previous_posture velocity mode jump steep_slope near_wall ground_load is_crushed
        has_started carried_facing step_offset fitted_size is_descending
    )
}

/// Says whether every collider that a tick would find in `bounds` is fixed, and passes `test` with
/// its pose.
fn all_fixed_near(
    query: &QueryContext,
    bounds: &Bounds,
    mut test: impl FnMut(ColliderRef, Pose) -> bool,
) -> bool {
    all_colliders_near(query.world, bounds, query.widest_margins(), |collider| {
        let body = query.world.parent_of(collider);
        let is_fixed = body.is_none_or(|body| body.is_fixed() && body.is_enabled());
        !query.admits(collider)
            || (is_fixed && test(collider, collider.pose(body.map(|body| body.pose()))))
    })
}
