//! What a client has heard of the players and the bodies near it, and how it draws them.

use std::collections::BTreeMap;

use super::body_ids::BodyIds;
use super::cast::Stage;
use super::forecast::Forecast;
use super::smoothing::Smoothing;
use crate::backend::{SuspendedJoints, WorldMut, WorldView};
use crate::controller::CharacterController;
use crate::math::{Pose, Vector};
use crate::wire;

#[derive(Clone, Debug)]
pub(super) struct SeenBody {
    pub forecast: Forecast,
    pub smoothing: Smoothing,
    /// Its poses at both ends of the last tick.
    pub poses: [Pose; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct SeenPlayer {
    /// The last tick at which an update named it.
    pub heard: u64,
    /// The controls that it is taken to go on holding.
    pub command: wire::Command,
    pub smoothing: Smoothing,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    pub(super) bodies: BTreeMap<u64, SeenBody>,
    pub(super) players: BTreeMap<u64, SeenPlayer>,
    pub suspended: SuspendedJoints,
}

impl View {
    #[cfg(feature = "replicon")]
    pub fn has_body(&self, id: u64) -> bool {
        self.bodies.contains_key(&id)
    }

    pub fn has_player(&self, id: u64) -> bool {
        self.players.contains_key(&id)
    }

    pub fn body_smoothing(&self, id: u64) -> Option<&Smoothing> {
        self.bodies.get(&id).map(|seen| &seen.smoothing)
    }

    pub fn player_smoothing(&self, id: u64) -> Option<&Smoothing> {
        self.players.get(&id).map(|seen| &seen.smoothing)
    }

    /// Returns where to draw a body, `alpha` of the way through the last tick.
    pub fn body_pose(&self, id: u64, alpha: f32) -> Option<Pose> {
        let SeenBody { smoothing, poses: [start, end], .. } = self.bodies.get(&id)?;
        Some(smoothing.apply(start.lerp(end, alpha), alpha))
    }

    /// Forgets all that no update has named since `tick`.
    pub(super) fn forget_before(&mut self, tick: u64) {
        self.bodies.retain(|_, seen| seen.forecast.tick >= tick);
        self.players.retain(|_, seen| seen.heard >= tick);
    }

    /// Drives the bodies that have been heard of through the coming step, and disables the others. A ship
    /// that nothing floated would sink.
    pub(super) fn before_world(&mut self, world: &mut WorldMut, ids: &BodyIds, tick: u64) {
        let dt = world.view().params.dt;
        self.bodies.retain(|&id, _| ids.body(id).is_some());
        for (id, handle) in ids.pairs() {
            let Some(pose) = world.view().shared_body(handle).map(|it| it.pose()) else { continue };
            match self.bodies.get_mut(&id) {
                None => world.disable(handle),
                Some(seen) => {
                    seen.poses = [pose; 2];
                    seen.smoothing.advance(dt);
                    seen.forecast.apply(world, handle, tick);
                }
            }
        }
        self.players.values_mut().for_each(|seen| seen.smoothing.advance(dt));
    }

    /// Notes where the step has taken the bodies.
    pub(super) fn after_world(&mut self, world: &WorldView, ids: &BodyIds) {
        for (&id, seen) in &mut self.bodies {
            let body = ids.body(id).and_then(|body| world.body(body));
            seen.poses[1] = body.map_or(seen.poses[1], |body| body.pose());
        }
    }

    /// Has another player, which has just stepped, drawn on the ground if it stands on that. Its offset
    /// would otherwise hold its feet in a slope, or over the water beside an edge.
    pub(super) fn keep_footing(
        &mut self,
        (id, character): (u64, &CharacterController),
        (world, stage): (&WorldView, Stage),
    ) {
        let Some(seen) = self.players.get_mut(&id) else { return };
        let now = character.snapshot();
        // Only a camera needs the rise of a step at once.
        seen.smoothing.shifts[0] -= character.last_step();
        if now.is_on_ground {
            let ground = now.stand_body.and_then(|body| self.bodies.get(&stage.ids.id(body)?));
            let carried =
                ground.map_or(Vector::ZERO, |SeenBody { smoothing, poses: [_, end], .. }| {
                    smoothing.apply(*end, 1.0) * end.inverse_transform_point(now.position)
                        - now.position
                });
            let over_ground = seen.smoothing.shifts[1] - carried;
            seen.smoothing.shifts[1] =
                carried + character.try_walk(world, stage.surfaces, over_ground);
        }
    }

    pub(super) fn shift_origin(&mut self, delta: Vector) {
        for seen in self.bodies.values_mut() {
            seen.poses.iter_mut().for_each(|pose| pose.translation += delta);
            seen.forecast.shift_origin(delta);
        }
    }
}
