//! Reading a body that a server shares, and making a client's copy of it follow.

use super::body::BodyRef;
use super::engines::{self, ask};
use super::plain::{BodyState, Drive, SuspendedJoints};
use super::world::{WorldMut, WorldView};
use crate::geometry::Bounds;
use crate::handle::RigidBodyHandle;
use crate::math::{Pose, Vector};

/// Asks the sets of one of Rapier's own crates. Only the API for those can make a server or a client.
macro_rules! ask_sets {
    ($sets:expr, $it:ident => $answer:expr) => {
        ask!(rust Sets, $sets, $it => $answer,
            #[cfg(feature = "js")]
            engines::Sets::Js(_) => unreachable!("a world of rapier.js is never shared"),
        )
    };
}

impl BodyRef<'_> {
    pub fn state(self) -> BodyState {
        let (linear, angular) = (self.linear_velocity(), self.angular_velocity());
        let (is_asleep, is_dynamic) = (self.is_sleeping(), self.is_dynamic());
        BodyState {
            pose: self.pose(),
            linear: linear.into(),
            angular: angular.into(),
            is_asleep,
            is_dynamic,
        }
    }

    /// Returns the acceleration that the game's forces give the body.
    pub fn forced(self) -> Drive {
        Drive {
            linear: Vector::from(self.user_force() * self.inverse_mass()),
            angular: Vector::from(self.inverse_inertia() * self.user_torque()),
            is_impulse: false,
        }
    }
}

impl<'a> WorldView<'a> {
    /// Returns a body unless it is a character's.
    pub(crate) fn prop(&self, handle: RigidBodyHandle) -> Option<BodyRef<'a>> {
        self.mover(handle).filter(|body| !body.is_character)
    }

    /// Returns a body that can be shared, which is a prop that can move.
    pub(crate) fn shared_body(&self, handle: RigidBodyHandle) -> Option<BodyRef<'a>> {
        self.prop(handle).filter(|body| !body.is_fixed())
    }

    /// Returns the box around a body's origin and its colliders.
    pub(crate) fn bounds_of(&self, body: BodyRef<'a>) -> Bounds {
        let parts = self.colliders_of(body).map(|collider| collider.bounds(Some(body.pose())));
        parts.fold(Bounds::around(body.pose().translation), |all, part| all.merged(&part))
    }

    /// Lists what is jointed to a dynamic body, and then what touches it and is harder to move, with repeats.
    pub(crate) fn bearers_of(
        &self,
        (handle, body): (RigidBodyHandle, BodyRef<'a>),
    ) -> impl Iterator<Item = RigidBodyHandle> {
        let touched = body.collider_handles().flat_map(|own| self.touching(own));
        let harder = touched.filter_map(|other| other.parent()).filter(move |&other| {
            self.prop(other).is_some_and(|it| !it.is_dynamic() || it.mass() > body.mass())
        });
        let jointed = self.joints(handle).map(move |joint| joint.other(handle));
        jointed.chain(harder).take_while(move |_| body.is_dynamic())
    }
}

/// Each of these does nothing to a stale handle.
impl WorldMut<'_> {
    /// Enables a body and puts it in `state`. One that is not dynamic then moves by its velocity.
    pub(crate) fn put_body(&mut self, body: RigidBodyHandle, state: &BodyState) {
        ask_sets!(&mut self.engine, it => it.put_body(body, state));
    }

    /// Enables a character's body, and gives it a pose and a target.
    pub(crate) fn put_character(&mut self, body: RigidBodyHandle, poses: [Pose; 2]) {
        ask_sets!(&mut self.engine, it => it.put_character(body, poses));
    }

    /// Gives a body that is awake its `drive` for the coming step, in place of any other force.
    pub(crate) fn drive(&mut self, body: RigidBodyHandle, drive: &Drive) {
        ask_sets!(&mut self.engine, it => it.drive(body, drive));
    }

    pub(crate) fn disable(&mut self, body: RigidBodyHandle) {
        ask_sets!(&mut self.engine, it => it.disable(body));
    }

    /// Switches off each joint that has a disabled body, and on again once it has none. Call it just before
    /// a step. Rapier looks only at the body that has changed, and panics at a joint that it has missed.
    pub(crate) fn suspend_joints(&mut self, suspended: &mut SuspendedJoints) {
        ask_sets!(&mut self.engine, it => it.suspend_joints(suspended));
    }
}

/// A copy of a world, with the same handles, that can be stepped without a trace in the real one.
pub(crate) struct Sandbox(engines::Sandbox, SuspendedJoints);

impl Sandbox {
    /// Copies `world`, and disables each body that is awake unless it `is_kept`.
    pub fn new(
        world: &WorldMut,
        is_kept: &dyn Fn(RigidBodyHandle) -> bool,
        suspended: &SuspendedJoints,
    ) -> Self {
        Self(ask_sets!(&world.engine, it => it.sandbox(is_kept).into()), suspended.clone())
    }

    pub fn world(&mut self) -> WorldMut<'_> {
        ask!(rust Sandbox, &mut self.0, it => WorldMut::new(it.sets()))
    }

    pub fn step(&mut self) {
        ask!(rust Sandbox, &mut self.0, it => it.step(&mut self.1));
    }

    /// Lets queries find the bodies that have been put somewhere.
    pub fn refresh(&mut self) {
        ask!(rust Sandbox, &mut self.0, it => it.refresh(&mut self.1));
    }
}
