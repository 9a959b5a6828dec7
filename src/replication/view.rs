//! What a client has heard of the players and the bodies near it, and how it draws them.

use std::collections::BTreeMap;

use super::body_ids::BodyIds;
use super::smoothing::Smoothing;
use crate::backend::{Drive, WorldMut, WorldView};
use crate::controller::CharacterController;
use crate::math::{Pose, Vector};
use crate::wire;

#[derive(Clone, Debug, Default)]
pub(super) struct SeenBody {
    /// The last tick at which an update named it.
    pub heard: u64,
    pub drive: Drive,
    pub smoothing: Smoothing,
    /// Its poses at both ends of the last tick.
    pub poses: [Pose; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct SeenPlayer {
    pub heard: u64,
    /// The controls that it is taken to go on holding.
    pub command: wire::Command,
    pub smoothing: Smoothing,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    pub(super) bodies: BTreeMap<u64, SeenBody>,
    pub(super) players: BTreeMap<u64, SeenPlayer>,
}

impl View {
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
        self.bodies.retain(|_, seen| seen.heard >= tick);
        self.players.retain(|_, seen| seen.heard >= tick);
    }

    /// Drives the bodies that have been heard of through the coming step, and disables the others. A ship
    /// that nothing floated would sink.
    pub(super) fn before_world(&mut self, world: &mut WorldMut, ids: &BodyIds) {
        let dt = world.view().params.dt;
        self.bodies.retain(|&id, _| ids.body(id).is_some());
        for (id, handle) in ids.pairs() {
            let Some(pose) = world.view().shared_body(handle).map(|it| it.pose()) else { continue };
            match self.bodies.get_mut(&id) {
                None => world.disable(handle),
                Some(seen) => {
                    seen.poses = [pose; 2];
                    seen.smoothing.advance(dt);
                    world.drive(handle, &seen.drive);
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

    /// Has a player that has just stepped drawn on whatever it stands on or holds.
    pub(super) fn keep_footing(&mut self, id: u64, character: &CharacterController, ids: &BodyIds) {
        if let Some(((body, normal), seen)) = character.footing().zip(self.players.get_mut(&id)) {
            let still = SeenBody::default();
            let ground = body.and_then(|body| self.bodies.get(&ids.id(body)?)).unwrap_or(&still);
            let ground = (&ground.smoothing, &ground.poses[1]);
            seen.smoothing.keep_on(ground, character.position(), normal);
        }
    }

    pub(super) fn shift_origin(&mut self, delta: Vector) {
        let poses = self.bodies.values_mut().flat_map(|seen| &mut seen.poses);
        poses.for_each(|pose| pose.translation += delta);
    }
}
