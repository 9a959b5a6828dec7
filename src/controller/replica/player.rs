//! A character that a server or a client steps after its world, among bodies that are rewound with it.

use super::moment::{BodyMemory, Moment};
use crate::backend::character_body::own_collider;
use crate::backend::{Rules, StepOrder, WorldMut, WorldView, mass_ratio};
use crate::controller::character::CharacterController;
use crate::controller::step::is_tick_due;
use crate::error::{Check, Error};
use crate::handle::RigidBodyHandle;
use crate::math::{DVec3, Pose, Vec3A};
use crate::reaction::GroundLoad;
use crate::state::{Setup, State};
use crate::wire;

/// The least stray that is sent, in slops. A turning deck gives a little in every tick.
const LEAST_STRAY: f32 = 0.1;

impl CharacterController {
    /// Runs one tick that is as long as the world's.
    pub(crate) fn play_tick(
        &mut self,
        world: &mut WorldMut,
        surfaces: Option<&dyn Rules>,
    ) -> Check {
        let view = world.view();
        if is_tick_due(&view, view.params.dt)? {
            self.read_world(&view, surfaces, view.params.dt)?;
            self.write_world(world);
        }
        Ok(())
    }

    /// Makes a copy of one player's character fit for another player.
    pub(crate) fn forget_all_but_settings(&mut self) {
        let Setup { order, filter, .. } = self.state.setup;
        let fresh = State::new(self.config(), self.position().into());
        self.state = State { setup: Setup { order, filter, ..Setup::default() }, ..fresh };
        *self.edit_modifiers() = Default::default();
        (self.ownership, self.report) = Default::default();
    }

    /// Makes the character forget its body, which stays in the world.
    pub(crate) fn forget_body(&mut self) {
        (self.state.setup.body, self.ownership) = Default::default();
    }

    /// Puts the character in the `packed` state, in a `world` whose bodies are as the server's were.
    /// That world is `shift` away from the server's, and the last tick had this [`stray`](Self::stray).
    pub(crate) fn resume(
        &mut self,
        (packed, stray, shift): (&wire::State, Vec3A, DVec3),
        (world, surfaces): (&WorldView, Option<&dyn Rules>),
        body_of: &impl Fn(u64) -> Result<RigidBodyHandle, Error>,
    ) -> Check {
        let (order, memory) = (StepOrder::AfterWorld, BodyMemory::default());
        let moment = &Moment { world: *world, surfaces, order, memory };
        let packed = packed.clone().shifted(shift, self.state.up_by_gravity(world));
        let (load, velocity) = (self.state.ground_load, self.velocity());
        self.unpack(&packed, moment, body_of)?;
        self.state.previous_posture.base -= stray.as_dvec3();
        let ground =
            self.state.mode.support().and_then(|on| on.body).or(self.seat().map(|on| on.0));
        // A jump in the next tick kicks the ground by this share.
        if let Some((body, _)) = world.dynamic_body(ground).filter(|_| self.state.mode.is_ground())
        {
            let ratio = mass_ratio(world, body, self.config().mass, self.state.posture.up);
            self.state.counter_scale = self.tuning.fall_off.evaluate(ratio);
        }
        // What the load has learnt of its ground is not sent, and changes slowly.
        self.state.ground_load =
            load.filter(|load| Some(load.body) == ground).map(|load| GroundLoad {
                velocity: load.velocity + Vec3A::from(self.velocity()) - Vec3A::from(velocity),
                ..load
            });
        Ok(())
    }

    /// Returns how much farther the last tick of `dt` took the character than its velocity says, unless
    /// that is too little to matter.
    pub(crate) fn stray(&self, dt: f32) -> Vec3A {
        let travel = (self.state.posture.base - self.state.previous_posture.base).as_vec3a();
        let stray = travel - Vec3A::from(self.velocity() * dt);
        if stray.length() > LEAST_STRAY * self.tuning.capsule.slop { stray } else { Vec3A::ZERO }
    }

    /// Puts the character's body where it was a tick ago, on its way to where the character is.
    pub(crate) fn put_own_body(&mut self, world: &mut WorldMut) {
        let Some(body) = self.state.setup.body else { return };
        let (before, now) = (&self.state.previous_posture, self.body_pose());
        let before = Pose::from_parts(before.center(self.config()).as_vec3(), now.rotation);
        world.put_character(body, [before, now]);
        self.ownership.placed_at = Some(now.translation);
        let (view, spec) = (&world.view(), self.collider_spec());
        let stale =
            own_collider(view, body, None).filter(|&own| spec.is_stale(view, own, [].into_iter()));
        if let Some(own) = stale.map(|own| own.handle()) {
            spec.apply(world, own);
        }
    }

    /// Takes over the result of a replay in which the ground has felt the character.
    pub(crate) fn adopt_with_load(&mut self, replayed: &Self) {
        self.adopt(replayed.understudy());
        let State { ground_load, counter_scale, .. } = replayed.state;
        (self.state.ground_load, self.state.counter_scale) = (ground_load, counter_scale);
    }

    /// Returns the lower sphere's centre, which a crouch does not move.
    pub(crate) fn base(&self) -> DVec3 {
        self.state.posture.base
    }

    /// Returns the rise of a step in the last tick, which a blended pose has from that tick's start.
    pub(crate) fn last_step(&self) -> Vec3A {
        self.state.posture.up * self.state.step_offset.stepped
    }
}
