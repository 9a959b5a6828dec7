//! What a client expects the server's game to go on doing to one body.

use super::freedoms::{self, Freedoms, Response, minmod};
use crate::backend::{BodyState, Drive, WorldMut};
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, Vector};
use crate::wire;

/// The longest that a drive is taken to go on changing at one rate, in seconds. Waves turn back.
const LONGEST_TREND: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    /// The tick of the update that it is made from, with the body's state and drive then.
    pub tick: u64,
    pub state: BodyState,
    drive: Drive,
    response: Response,
    /// How fast the drive changed between the last three updates, apart from its response.
    trends: [Freedoms; 2],
}

impl Forecast {
    /// Makes the forecast for a body that was `sent` in `state` at `tick`, after the `last` one.
    pub fn new(
        sent: &wire::Body,
        (tick, state): (u64, BodyState),
        last: Option<&Self>,
        dt: f32,
    ) -> Self {
        let (drive, trends) = (sent.drive(), Default::default());
        let mut new = Self { tick, state, drive, response: Response::default(), trends };
        let Some((last, (.., spring))) = last.filter(|last| last.tick < tick).zip(sent.drive)
        else {
            return new;
        };
        let (axis, [stiffness, damping]) = spring.unpack();
        new.response = last.response;
        // Any more would make the body swing ever wider from tick to tick.
        new.response.stiffness[axis] = stiffness.at_most(1.0 / (dt * dt));
        new.response.damping[axis] = damping.at_most(1.0 / dt);
        let change =
            new.accelerations() - last.accelerations() - new.response.between(&last.state, &state);
        new.trends = [last.trends[1], change / ((tick - last.tick) as f32 * dt)];
        new
    }

    fn accelerations(&self) -> Freedoms {
        freedoms::of_drive(&self.drive, self.state.pose.rotation)
    }

    /// Drives the body through the step of the server's `tick`.
    pub fn apply(&self, world: &mut WorldMut, body: RigidBodyHandle, tick: u64) {
        let Some(state) = &world.view().body(body).map(|body| body.state()) else { return };
        let dt = world.view().params.dt;
        let ahead = (tick.saturating_sub(self.tick + 1) as f32 * dt).at_most(LONGEST_TREND);
        let trend = minmod(self.trends[0], self.trends[1]) * ahead;
        let all = self.accelerations() + trend + self.response.between(&self.state, state);
        world.drive(body, &freedoms::to_drive(all, state.pose.rotation, self.drive.is_impulse));
    }

    pub fn shift_origin(&mut self, delta: Vector) {
        self.state.pose.translation += delta;
    }
}
