//! Keeping light ground weak. The fall-off curve hides some of the character's mass from it, and it could
//! otherwise lift that mass, or speed it up, for nothing.

use super::ground_load::{GroundLoad, LoadImpulse, Sparing};
use crate::backend::{ImpulseBuffers, ImpulsePoint, WorldMut, WorldView};
use crate::error::FARTHEST;
use crate::math::{Bound, Vec3A, reject};

impl Sparing {
    /// Lets the ground feel the hidden mass as far as it does work on it, and says whether it now bears
    /// the whole weight.
    pub(super) fn limit_work(
        &self,
        request: &LoadImpulse,
        load: &mut GroundLoad,
        world: &mut WorldMut,
        buffers: &mut ImpulseBuffers,
    ) -> Option<bool> {
        let view = world.view();
        let ground = ImpulsePoint::new(&view, load.body, request.local_point, None, buffers)?;
        let (base, sunk) = (ground.velocity_of_base(&view, request.up, self.mass), load.sunk);
        self.watch_for_lift(request, load, &view, (&ground, base.dot(request.up)));
        let center = view.body(load.body)?.local_center_of_mass();
        let middle = ImpulsePoint::new(&view, load.body, center, None, buffers)?;
        let impulse = self.resist_speed(request, load, &view, (&middle, base, load.sunk - sunk));
        if impulse != Vec3A::ZERO {
            middle.apply(world, impulse, false, buffers);
        }
        Some(load.is_lifting)
    }

    /// Gives the `ground` the whole weight once it rises fast enough, over its base, to lift the load above
    /// where it first bore it.
    fn watch_for_lift(
        &self,
        &LoadImpulse { up, gravity_step, measured_rise, walk_velocity, .. }: &LoadImpulse,
        load: &mut GroundLoad,
        world: &WorldView,
        (ground, base_rise): (&ImpulsePoint, f32),
    ) {
        let rise = ground.velocity.dot(up) - base_rise;
        let (rise, dt) = (if ground.is_sleeping { 0.0 } else { rise }, world.params.dt);
        // A raft that floats at rest still ends each step rising, since the weight comes before the step
        // and the water's force during it. Only its travel says how far it has sunk.
        let carried = |whole: f32| whole - walk_velocity.dot(up) - base_rise;
        let travel = measured_rise.map_or(rise, carried) * dt;
        load.sunk = (load.sunk - travel).clamp(-FARTHEST, FARTHEST);
        let pull = -gravity_step.dot(up) / dt;
        let driven = (ground.driven + gravity_step).dot(up).at_least(0.0);
        let rise = rise + driven;
        if rise > 0.0 && rise * rise > 2.0 * pull * (load.sunk + self.free_lift) && pull > 0.0 {
            let unearned = (load.velocity.dot(up) - base_rise).at_least(0.0);
            load.velocity -= up * (unearned * (1.0 - load.vertical_mass / self.mass));
            (load.is_lifting, load.vertical_mass, load.rebound) = (true, self.mass, driven);
            load.note_jolt(true);
        }
    }

    /// Returns the impulse with which the hidden mass holds back the `middle` of the ground. That may keep
    /// its speed, keep up with its `base`, and gain what a `descent` gives.
    fn resist_speed(
        &self,
        &LoadImpulse { up, gravity_step, .. }: &LoadImpulse,
        load: &mut GroundLoad,
        world: &WorldView,
        (middle, base, descent): (&ImpulsePoint, Vec3A, f32),
    ) -> Vec3A {
        let (way, speed) = reject(middle.velocity, up).normalize_and_length();
        let gain_of_fall = |height: f32| 2.0 * gravity_step.length() / world.params.dt * height;
        let unfelt = reject(base, up).length() + gain_of_fall(self.free_lift).sqrt();
        let earned =
            (load.speed.powi(2) + gain_of_fall(descent.at_least(0.0))).sqrt().at_least(unfelt);
        let excess = if middle.is_sleeping { 0.0 } else { (speed - earned).at_least(0.0) };
        let response = middle.inverse_mass(way);
        let impulse = excess * self.planar_mass / (1.0 + self.planar_mass * response);
        load.speed = (speed - impulse * response).at_most(FARTHEST);
        way * -impulse
    }
}
