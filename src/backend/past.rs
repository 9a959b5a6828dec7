//! A record of the bodies that moved near a character in one tick, for replaying that tick or for
//! foreseeing later ones.

use super::broad_phase::all_colliders_near;
use super::engines::ask;
use super::plain::StepParams;
use super::port::EngineBodyCopy;
use super::query::QueryContext;
use super::world::{PastBody, WorldView};
use crate::geometry::Bounds;
use crate::handle::RigidBodyHandle;
use crate::math::{Pose, Vec3A, origin_of};

/// The most bodies that are recorded in one tick, so that a history has a bounded size. In a heap
/// of debris, the nearest are kept.
const MAX_MOVERS: usize = 32;

/// The parts of a world that a tick reads and that the world's steps change.
#[derive(Clone, Debug)]
pub(crate) struct PastWorld {
    gravity: Vec3A,
    params: StepParams,
    movers: Vec<PastBody>,
}

impl PastWorld {
    /// Records the `wanted` bodies, the others that can move within `reach` of `center`, and the
    /// nearest of those that are `named`. A character may be put on one of those from any distance.
    pub fn record(
        query: &QueryContext,
        wanted: impl Iterator<Item = RigidBodyHandle>,
        named: impl Iterator<Item = RigidBodyHandle>,
        center: Vec3A,
        reach: f32,
    ) -> Self {
        let world = query.world;
        let mut found: Vec<_> = wanted.map(|body| (0.0, body)).collect();
        let bounds = Bounds::around(center).loosened(reach);
        all_colliders_near(world, &bounds, query.widest_margins(), |near| {
            let body = world.parent_of(near).filter(|body| !body.is_fixed() && query.admits(near));
            found.extend(body.map(|body| body.pose()).zip(near.parent()).map(|(pose, body)| {
                let Bounds { mins, maxs } = near.bounds(Some(pose));
                (center.distance(center.max(mins).min(maxs)), body)
            }));
            true
        });
        found.extend(named.filter_map(|handle| {
            let body = world.body(handle).filter(|body| !body.is_fixed())?;
            Some((reach + center.distance(origin_of(&body.pose())), handle))
        }));
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.0.cmp(&b.1.0)));
        let mut movers: Vec<PastBody> = Vec::new();
        for (_, handle) in found {
            if movers.len() < MAX_MOVERS && movers.iter().all(|known| known.handle != handle) {
                movers.extend(world.present_body(handle).map(|body| {
                    let role = world.own_collider_of(body).and_then(|own| world.role_of(own));
                    PastBody { handle, copy: body.copy(), role }
                }));
            }
        }
        Self { gravity: world.gravity, params: world.params, movers }
    }

    pub fn handles(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.movers.iter().map(|body| body.handle)
    }

    /// Gives each body in turn one of these poses and targets, for a step of `dt`.
    pub fn place(&mut self, poses: impl Iterator<Item = [Pose; 2]>, dt: f32) {
        self.params.dt = dt;
        for (body, [pose, next]) in self.movers.iter_mut().zip(poses) {
            ask!(BodyCopy, &mut body.copy, it => it.place(&pose, &next, dt));
        }
    }

    /// Returns the world as it was, with the fixed colliders that it has in the `present`.
    pub fn view<'a>(&'a self, present: &WorldView<'a>) -> WorldView<'a> {
        let mut past = *present;
        (past.gravity, past.params, past.past) =
            (self.gravity, self.params, Some(&self.movers[..]));
        past
    }
}
