//! The effective mass of a point on a dynamic body, and applying an impulse there.

use nalgebra::{Matrix6, Vector6};

use super::assembly::{Assembly, Weight};
use super::body_dynamics::BodyDynamics;
use super::couplings::RESTING_COS;
use super::inverse_mass::{split, wrench};
use super::stops::rolling_dynamics;
use super::world::{WorldMut, WorldView};
use crate::handle::RigidBodyHandle;
use crate::math::{Mat3A, Vec3A, Vector};

/// Working space for impulses. It belongs to the point that was last read with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ImpulseBuffers {
    joints: Vec<f32>,
    pub assembly: Assembly,
}

/// A point on a dynamic body, with its velocity and its response to an impulse.
pub(crate) struct ImpulsePoint {
    body: BodyDynamics,
    /// The vector from the centre of mass to the point.
    arm: Vec3A,
    /// Whether an impulse is spread over the assembly in the buffers.
    is_spread: bool,
    pub velocity: Vec3A,
    /// What the game's own force will add to the body's velocity in the coming step.
    pub driven: Vec3A,
    /// The inverse effective mass: each column is the change in `velocity` that a unit impulse
    /// along that axis makes.
    pub response: Mat3A,
    /// The same until the world's next step, in which the floor under a body that rolls takes its part.
    pub recoil: Mat3A,
    pub is_sleeping: bool,
    /// Whether a joint holds the body, so that it cannot be flung away.
    pub is_jointed: bool,
    /// Whether the response includes a body that rests on this one.
    pub is_laden: bool,
    /// What the next tick's weight should have as its `cargo_place`, if there is such cargo now.
    pub cargo_place: Option<Vector>,
}

impl ImpulsePoint {
    /// Reads the body at `local_point`, which is in its own frame. It fails if the body is gone, is
    /// not dynamic or is not finite. Under a `weight`, light ground responds together with all that
    /// is coupled to it.
    pub fn new(
        world: &WorldView,
        handle: RigidBodyHandle,
        local_point: Vec3A,
        weight: Option<&Weight>,
        buffers: &mut ImpulseBuffers,
    ) -> Option<Self> {
        let (body, rigid) =
            (BodyDynamics::read(world, handle, &mut buffers.joints)?, world.body(handle)?);
        let arm = rigid.pose().rotation * (local_point - rigid.local_center_of_mass());
        let spread = weight.filter(|_| !rigid.is_soft_frame()).and_then(|weight| {
            let steady = wrench(arm, weight.gravity_step * weight.mass);
            buffers.assembly.build(world, &body, weight, &steady)
        });
        let is_jointed = is_jointed(world, handle);
        let rolling = || {
            let weight = weight.filter(|weight| body.mass < weight.mass && !is_jointed)?;
            rolling_dynamics(world, &body, weight.up).filter(|_| !rigid.is_soft_frame())
        };
        let unheld = spread.as_ref().map(|it| (body.twist + it.bias, it.response));
        let rolling = unheld.is_none().then(rolling).flatten();
        let (twist, inverse_mass) = unheld.unwrap_or((body.twist, body.inverse_mass));
        let at_point = |twist: Vector6<f64>| {
            let (linear, angular) = split(&twist);
            linear + angular.cross(arm)
        };
        let response_of = |inverse_mass: Matrix6<f64>| {
            let [x, y, z] = Vec3A::AXES.map(|axis| at_point(inverse_mass * wrench(arm, axis)));
            Mat3A::from_cols(x, y, z)
        };
        let recoil = response_of(inverse_mass);
        let (velocity, response) = rolling.map_or((at_point(twist), recoil), |(twist, held)| {
            (at_point(twist), response_of(held))
        });
        (velocity.is_finite() && response.is_finite()).then_some(Self {
            body,
            arm,
            is_spread: spread.is_some(),
            velocity,
            driven: rigid.user_force() * rigid.inverse_mass() * world.params.dt,
            response,
            recoil,
            is_sleeping: rigid.is_sleeping(),
            is_jointed,
            is_laden: spread.is_some() && buffers.assembly.has_resting_body(),
            cargo_place: spread.and_then(|it| it.cargo_place),
        })
    }

    /// Returns the inverse of the point's effective mass along the unit vector `direction`.
    pub fn inverse_mass(&self, direction: Vec3A) -> f32 {
        direction.dot(self.recoil * direction)
    }

    /// Returns the velocity at the point of what its body rests on, if that is fixed, is kinematic or has
    /// at least this `mass`. Of several, it takes the one that rises fastest.
    pub fn velocity_of_base(&self, world: &WorldView, up: Vec3A, mass: f32) -> Vec3A {
        let (point, touching) =
            (self.body.center_of_mass + self.arm, world.params.prediction_distance);
        let below = world.solid_contacts(self.body.handle).filter(|contact| {
            contact.normal.dot(up) < -RESTING_COS
                && contact.points.iter().any(|&(_, gap)| gap < touching)
        });
        let bases = below.filter_map(|contact| world.body(contact.other?));
        let firm = bases.filter(|base| !base.is_dynamic() || base.mass() >= mass);
        let velocities = firm.map(|base| base.velocity_at(point));
        velocities.max_by(|a, b| a.dot(up).total_cmp(&b.dot(up))).unwrap_or(Vec3A::ZERO)
    }

    /// Applies `impulse` at the point, unless it is not finite.
    pub fn apply(
        &self,
        world: &mut WorldMut,
        impulse: Vec3A,
        wake: bool,
        buffers: &mut ImpulseBuffers,
    ) {
        if wake {
            wake_up(world, self.body.handle);
        }
        let wrench = wrench(self.arm, impulse);
        match self.is_spread {
            true => buffers.assembly.apply(world, &wrench, &mut buffers.joints),
            false => self.body.apply(world, &wrench, &mut buffers.joints),
        }
    }

    /// Moves the body by `offset` without a change of velocity, unless something holds it.
    pub fn shift(&self, world: &mut WorldMut, offset: Vec3A) {
        shift_body(world, self.body.handle, offset);
    }
}

/// Does the same to any body.
pub(crate) fn shift_body(world: &mut WorldMut, handle: RigidBodyHandle, offset: Vec3A) {
    let view = world.view();
    if let Some(body) = view.body(handle).filter(|_| offset != Vec3A::ZERO)
        && !is_jointed(&view, handle)
    {
        let offset = Vec3A::select(body.inverse_mass().cmpgt(Vec3A::ZERO), offset, Vec3A::ZERO);
        let translation = body.pose().translation + Vector::from(offset);
        world.edit().set_translation(handle, translation);
    }
}

fn is_jointed(world: &WorldView, handle: RigidBodyHandle) -> bool {
    world.is_link(handle) || world.joints(handle).next().is_some()
}

/// Wakes a body, if it still exists.
pub(crate) fn wake_up(world: &mut WorldMut, handle: RigidBodyHandle) {
    world.edit().wake_up(handle);
}
