//! Measuring what a server's game does to each shared body, so that a client can go on doing it.
//!
//! A client has the same gravity, contacts, joints and players, and works those out for itself. What it
//! lacks is the game's forces, and the game's changes to a velocity between two steps.

use std::collections::BTreeMap;

use super::body_ids::BodyIds;
use crate::backend::{BodyRef, Drive, WorldView};
use crate::math::Vector;

#[derive(Clone, Copy, Debug)]
struct Meter {
    /// The body's linear and angular velocity as the last tick ended.
    velocity: [Vector; 2],
    /// The drives of the last two ticks.
    drives: [Drive; 2],
}

impl Meter {
    /// Takes in the drive of a tick of `dt`, in which the game has brought `body` to its velocity.
    fn measure(&mut self, body: BodyRef, dt: f32) {
        let (now, forced, [linear, angular]) = (body.state(), body.forced(), self.velocity);
        let (linear, angular) = ((now.linear - linear) / dt, (now.angular - angular) / dt);
        let [given, force] = [(linear, angular), (forced.linear, forced.angular)]
            .map(|(linear, angular)| (linear.length_squared(), angular.length_squared()));
        let (linear, angular) = (linear + forced.linear, angular + forced.angular);
        self.drives = [self.drives[1], Drive { linear, angular, is_impulse: given > force }];
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Drives(BTreeMap<u64, Meter>);

impl Drives {
    /// Measures the dynamic bodies, before the solver hides what the game has done.
    pub fn before_world(&mut self, world: &WorldView, ids: &BodyIds) {
        self.0.retain(|&id, meter| {
            let body = ids.body(id).and_then(|body| world.shared_body(body));
            body.filter(|it| it.is_dynamic()).inspect(|&it| meter.measure(it, world.params.dt));
            body.is_some()
        });
    }

    /// Measures the kinematic bodies, whose velocities only the step has shown, and notes every velocity.
    pub fn end_tick(&mut self, world: &WorldView, ids: &BodyIds) {
        for (id, body) in ids.pairs().filter_map(|(id, body)| Some((id, world.shared_body(body)?)))
        {
            let velocity = [body.state().linear, body.state().angular];
            let meter = self.0.entry(id).or_insert(Meter { velocity, drives: Default::default() });
            if !body.is_dynamic() {
                meter.measure(body, world.params.dt);
            }
            meter.velocity = velocity;
        }
    }

    /// Returns the drive that a body is likely to keep. That is the lesser of the last two, since a
    /// blow that came in one tick will not come again.
    pub fn lasting(&self, id: u64) -> Drive {
        let [old, new] = self.0.get(&id).map(|meter| meter.drives).unwrap_or_default();
        let lesser =
            |old: Vector, new: Vector| if new.length() <= old.length() { new } else { old };
        let is_impulse =
            if new.linear.length() <= old.linear.length() { new } else { old }.is_impulse;
        let (linear, angular) = (lesser(old.linear, new.linear), lesser(old.angular, new.angular));
        Drive { linear, angular, is_impulse }
    }
}
