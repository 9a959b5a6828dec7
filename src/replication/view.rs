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

/// A walk that rises by less than this many skins in half a tick is drawn along a straight line.
const LEAST_RISE: f32 = 0.1;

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
    was_on_ground: bool,
}

impl SeenBody {
    fn drawn(&self, alpha: f32) -> Pose {
        self.smoothing.apply(self.poses[0].lerp(&self.poses[1], alpha), alpha)
    }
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
        Some(self.bodies.get(&id)?.drawn(alpha))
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
        let Some(SeenPlayer { smoothing, was_on_ground, .. }) = self.players.get_mut(&id) else {
            return;
        };
        let now = character.snapshot();
        let has_walked = std::mem::replace(was_on_ground, now.is_on_ground);
        // Only a camera needs the rise of a step at once.
        smoothing.shifts[0] -= Vector::from(character.last_step());
        if !now.is_on_ground {
            return;
        }
        let ground = now.stand_body.and_then(|body| self.bodies.get(&stage.ids.id(body)?));
        let [start, end, real] =
            ground.map_or([Pose::IDENTITY; 3], |it| [it.drawn(0.0), it.drawn(1.0), it.poses[1]]);
        let carried = end * real.inverse_transform_point(now.position) - now.position;
        let over_ground = character.try_walk(world, stage.surfaces, smoothing.shifts[1] - carried);
        smoothing.shifts[1] = carried + over_ground;

        let drawn =
            |alpha| smoothing.apply(character.blended_pose(|_| None, alpha), alpha).translation;
        let back = 0.5 * (end * start.inverse_transform_point(drawn(0.0)) - drawn(1.0));
        let (halfway, rise) = (over_ground + back, back.dot(now.up_axis).abs());
        if has_walked && rise > LEAST_RISE * character.config().skin {
            let bend = character.settling((world, stage.surfaces), halfway, 2.0 * rise);
            smoothing.bend = bend.unwrap_or_default();
        }
    }

    pub(super) fn shift_origin(&mut self, delta: Vector) {
        for seen in self.bodies.values_mut() {
            seen.poses.iter_mut().for_each(|pose| pose.translation += delta);
            seen.forecast.shift_origin(delta);
        }
    }
}
