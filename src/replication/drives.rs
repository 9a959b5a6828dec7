//! Measuring what a server's game does to each shared body, so that a client can go on doing it.
//!
//! A client has the same gravity, contacts, joints and players, and works those out for itself. What it
//! lacks is the game's forces, and the game's changes to a velocity between two steps.

use std::collections::BTreeMap;

use super::body_ids::BodyIds;
use super::freedoms::{self, Freedoms, Response, minmod};
use super::response_fit::ResponseFit;
use crate::backend::{BodyRef, BodyState, Drive, WorldView};
use crate::math::{Bound, Vector};

#[derive(Clone, Debug)]
struct Meter {
    /// The body as the last tick ended.
    state: BodyState,
    /// The drives of the last three ticks, each with the state in which the game found the body.
    drives: [(Drive, BodyState); 3],
    fit: ResponseFit,
}

fn accelerations((drive, state): &(Drive, BodyState)) -> Freedoms {
    freedoms::of_drive(drive, state.pose.rotation)
}

impl Meter {
    fn new(state: BodyState) -> Self {
        Self { state, drives: [(Drive::default(), state); 3], fit: ResponseFit::default() }
    }

    /// Takes in the drive of a tick in which the game has brought `body` to its velocity.
    fn measure(&mut self, body: BodyRef, world: &WorldView) {
        let (now, forced, dt) = (body.state(), body.forced(), world.params.dt);
        let (linear, angular) =
            ((now.linear - self.state.linear) / dt, (now.angular - self.state.angular) / dt);
        let is_impulse =
            (linear.length(), angular.length()) > (forced.linear.length(), forced.angular.length());
        let (linear, angular) = (linear + forced.linear, angular + forced.angular);
        self.drives =
            [self.drives[1], self.drives[2], (Drive { linear, angular, is_impulse }, self.state)];
        let [_, old, new] = &self.drives;
        let change = accelerations(new) - accelerations(old);
        if body.is_dynamic() && (linear, angular) != (Vector::ZERO, Vector::ZERO) {
            let gain = freedoms::velocity(&new.1) - freedoms::velocity(&old.1);
            let travel = freedoms::travel(&old.1.pose, &new.1.pose);
            self.fit.add([travel, gain, change], dt, world.gravity.length());
        }
    }

    /// Returns the drive that the body is likely to have in the next tick, and how that answers its motion.
    fn forecast(&self) -> (Drive, Response) {
        let response = self.fit.response();
        let [first, second, third] =
            self.drives.map(|it| accelerations(&it) + response.between(&it.1, &self.state));
        // A blow that has come in one tick will not come again, so the median of three guesses is taken.
        let rate = minmod(second - first, third - second);
        let [a, b, c] = [first + 3.0 * rate, second + 2.0 * rate, third + rate];
        let median =
            a.zip_zip_map(&b, &c, |a, b, c| a.at_most(b).at_least(a.at_least(b).at_most(c)));
        let is_impulse = self.drives.iter().filter(|(drive, _)| drive.is_impulse).count() > 1;
        (freedoms::to_drive(median, self.state.pose.rotation, is_impulse), response)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Drives(BTreeMap<u64, Meter>);

impl Drives {
    /// Measures the dynamic bodies, before the solver hides what the game has done.
    pub fn before_world(&mut self, world: &WorldView, ids: &BodyIds) {
        self.0.retain(|&id, meter| {
            let body = ids.body(id).and_then(|body| world.prop(body));
            body.filter(|it| it.is_dynamic()).inspect(|&it| meter.measure(it, world));
            body.is_some()
        });
    }

    /// Measures the kinematic bodies, whose velocities only the step has shown, and notes every velocity.
    /// A body that has been made fixed stays shared, since the clients' copies would otherwise fall.
    pub fn end_tick(&mut self, world: &WorldView, ids: &BodyIds) {
        for (id, body) in ids.pairs().filter_map(|(id, body)| Some((id, world.prop(body)?))) {
            if body.is_fixed() && !self.0.contains_key(&id) {
                continue;
            }
            let meter = self.0.entry(id).or_insert_with(|| Meter::new(body.state()));
            if !body.is_dynamic() {
                meter.measure(body, world);
            }
            meter.state = body.state();
        }
    }

    /// Returns the forecast for a body that is shared.
    pub fn forecast(&self, id: u64) -> Option<(Drive, Response)> {
        self.0.get(&id).map(Meter::forecast)
    }

    pub fn shift_origin(&mut self, delta: Vector) {
        for Meter { state, drives, .. } in self.0.values_mut() {
            let states = drives.iter_mut().map(|(_, state)| state).chain([state]);
            states.for_each(|state| state.pose.translation += delta);
        }
    }
}
