//! The port: all that the controller asks of a physics engine.
//!
//! Every vector and pose here is the kernel's, which has three dimensions. A plane is the one at
//! `z = 0`. A method with a default is optional, for an engine that cannot answer it. Without it, a rare
//! case is less exact.

use nalgebra::{Matrix6, Vector6};
use parry3d::shape::TriMesh;

use super::pieces::{PieceSink, PlainShape, ShapeIdentity};
use super::plain::{BodyShape, Joint, SolidContact};
use crate::geometry::{Bounds, PartIndex, ShapeFrame};
use crate::handle::{ColliderHandle, InteractionGroups, RigidBodyHandle};
use crate::math::{Mat3, Pose, Rotation, Vector};
use crate::part::Part;

/// Implements each method as one expression of the borrowed value.
macro_rules! answers {
    ($it:ident; $($name:ident -> $type:ty = $answer:expr;)*) => {$(
        #[inline(always)]
        fn $name(self) -> $type {
            let $it = self;
            $answer
        }
    )*};
}

pub(super) use answers;

/// A borrowed rigid body.
pub(super) trait EngineBody<'a>: Copy {
    /// Says whether the body turns in a plane, which Rapier integrates by another formula.
    fn is_planar(self) -> bool;
    fn is_enabled(self) -> bool;
    fn is_fixed(self) -> bool;
    fn is_dynamic(self) -> bool;
    fn is_position_based(self) -> bool;
    fn is_sleeping(self) -> bool;
    fn pose(self) -> Pose;
    fn next_pose(self) -> Pose;
    fn linear_velocity(self) -> Vector;
    fn angular_velocity(self) -> Vector;
    fn mass(self) -> f32;
    fn local_center_of_mass(self) -> Vector;
    fn center_of_mass(self) -> Vector;
    /// Returns the inverse mass along each of the world's axes, which is zero if that is locked.
    fn inverse_mass(self) -> Vector;
    /// Returns the inverse inertia about the world's axes.
    fn inverse_inertia(self) -> Mat3;
    fn gravity_scale(self) -> f32;
    fn user_force(self) -> Vector;
    fn additional_substeps(self) -> usize;
    /// Returns how far the body's colliders reach from its centre of mass.
    fn max_extent(self) -> f32;
    fn collider_handles(self) -> impl Iterator<Item = ColliderHandle> + Clone + 'a;

    /// Returns 1 for each axis along which the body cannot move, and 0 for the others.
    fn locked_translation(self) -> Vector {
        Vector::from(self.inverse_mass().cmpeq(Vector::ZERO))
    }

    fn user_torque(self) -> Vector {
        Vector::ZERO
    }

    fn may_turn_fast(self) -> bool {
        false
    }

    fn is_soft_frame(self) -> bool {
        false
    }
}

/// A copy of a rigid body, which is in no world.
pub(super) trait EngineBodyCopy {
    /// Puts the copy at `pose`, with the target or the linear velocity that takes it to `next` in `dt`.
    fn place(&mut self, pose: &Pose, next: &Pose, dt: f32);
}

/// A borrowed collider. Each `pose` that a method is given is the collider's own.
pub(super) trait EngineCollider<'a>: Copy {
    fn parent(self) -> Option<RigidBodyHandle>;
    fn is_enabled(self) -> bool;
    fn is_sensor(self) -> bool;
    fn friction(self) -> f32;
    fn restitution(self) -> f32;
    fn contact_skin(self) -> f32;
    fn collision_groups(self) -> InteractionGroups;
    fn solver_groups(self) -> InteractionGroups;
    fn has_hooks(self) -> bool;
    fn has_collision_events(self) -> bool;
    fn force_event_threshold(self) -> f32;
    /// Returns the pose as of the world's last step.
    fn pose(self) -> Pose;
    fn pose_in_body(self) -> Option<Pose>;
    /// Says whether the numbers of the collider's rotation are opposite to those of `rotation`.
    fn opposes(self, rotation: Rotation) -> bool;

    /// Adds the convex pieces that may lie within `bounds`.
    fn add_pieces(self, frame: &ShapeFrame, bounds: &Bounds, sink: &mut PieceSink);
    /// Names the part to which [`add_pieces`](Self::add_pieces) gave this index.
    fn name_part(self, index: PartIndex) -> Option<Part>;
    /// Returns the shape, if it is one that a character can have.
    fn body_shape(self) -> Option<BodyShape>;
    fn shape_identity(self) -> ShapeIdentity;
    fn has_shape(self, identity: &ShapeIdentity) -> bool;
    /// Returns a number that no other shape has, for as long as this one exists.
    #[cfg(feature = "recording")]
    fn shape_key(self) -> usize;
    fn bounds(self, pose: &Pose) -> Bounds;
    /// Returns half of the shape's least width.
    fn thickness(self) -> f32;
    /// Returns the shape's nearest point to `point`, which is that point itself if it is inside.
    fn project(self, pose: &Pose, point: Vector) -> Vector;
    /// Returns the distance from `point` to the shape, if that is at most `reach`.
    fn distance(self, pose: &Pose, point: Vector, reach: f32) -> Option<f32>;
    /// Returns the multiple of `by`, up to `most`, at which a ray `from` a point meets the shape.
    fn cast_ray(self, pose: &Pose, from: Vector, by: Vector, most: f32) -> Option<f32>;
    /// Returns the fraction of `by` at which a ball of this `radius` meets the shape.
    fn cast_ball(self, pose: &Pose, from: Vector, by: Vector, radius: f32) -> Option<f32>;
    /// Returns the middle of a convex shape, and the radius of a ball that is known to fit there.
    fn inner_ball(self, pose: &Pose) -> Option<(Vector, f32)>;
    fn is_height_field(self) -> bool;

    /// Returns the shape, if a short tick can cross it.
    fn plain_shape(self) -> Option<PlainShape<'a>> {
        None
    }

    /// Returns the shape if it is a mesh in three dimensions, whose triangles can be cached.
    fn mesh(self) -> Option<&'a TriMesh> {
        None
    }

    /// Shows `visit` each cell within `local`, if the shape is a grid that is edited in place.
    fn visit_cells(self, _local: &Bounds, _visit: &mut dyn FnMut(u32, &[Vector])) -> Option<()> {
        None
    }

    fn is_soft(self) -> bool {
        false
    }
}

/// A world that is borrowed for reading. A *place* is the index in a handle.
pub(super) trait EngineWorld<'a>: Copy {
    type Body: EngineBody<'a>;
    type Collider: EngineCollider<'a>;

    fn body(self, handle: RigidBodyHandle) -> Option<Self::Body>;
    fn body_at(self, place: u32) -> Option<Self::Body>;
    fn collider(self, handle: ColliderHandle) -> Option<Self::Collider>;
    fn collider_at(self, place: u32) -> Option<(ColliderHandle, Self::Collider)>;
    fn collider_count(self) -> usize;
    fn collider_handles(self) -> impl Iterator<Item = ColliderHandle> + 'a;
    /// Says whether the broad phase knows any collider yet.
    fn has_broad_phase(self) -> bool;
    /// Says whether `test` passes for the place and the box of each collider that the broad phase has
    /// within `bounds`. Any two come in one order, whatever the box.
    fn all_within(self, bounds: &Bounds, test: impl FnMut(u32, &Bounds) -> bool) -> bool;
    /// Lists the enabled impulse joints of `body`.
    fn joints(self, body: RigidBodyHandle) -> impl Iterator<Item = Joint> + 'a;
    /// Lists the contacts of the colliders of `body` that the solver acts on.
    fn solid_contacts(self, body: RigidBodyHandle) -> impl Iterator<Item = SolidContact> + 'a;
    /// Lists the colliders that have an active contact with `collider`.
    fn touching(self, collider: ColliderHandle) -> impl Iterator<Item = ColliderHandle> + 'a;

    /// Says whether the narrow phase knows the two colliders as a pair that does not touch.
    fn are_known_apart(self, _pair: [ColliderHandle; 2]) -> bool {
        false
    }

    /// Lists the bodies that share a multibody joint with `body`.
    fn linked_bodies(self, _body: RigidBodyHandle) -> impl Iterator<Item = RigidBodyHandle> + 'a {
        std::iter::empty()
    }

    fn is_link(self, _body: RigidBodyHandle) -> bool {
        false
    }

    /// Returns the velocity and the inverse mass of a multibody's link. `buffer` is working space.
    fn link_dynamics(self, _link: RigidBodyHandle, _buffer: &mut Vec<f32>) -> Option<LinkDynamics> {
        None
    }
}

pub(super) type LinkDynamics = (Vector6<f64>, Matrix6<f64>);

/// A world that is borrowed for writing. Each method does nothing to a stale handle, and wakes no
/// body unless it says so.
pub(super) trait EngineWorldMut {
    fn add_velocity(&mut self, body: RigidBodyHandle, linear: Vector, angular: Vector);
    /// Also wakes the body.
    fn set_translation(&mut self, body: RigidBodyHandle, translation: Vector);
    fn set_next_pose(&mut self, body: RigidBodyHandle, pose: &Pose);
    fn wake_up(&mut self, body: RigidBodyHandle);
    /// Inserts a position-based body, with one collider that meets every type of body.
    fn insert_body(&mut self, pose: &Pose, shape: BodyShape) -> (RigidBodyHandle, ColliderHandle);
    fn remove_body(&mut self, body: RigidBodyHandle);
    /// Also makes the engine find the collider's contacts afresh.
    fn set_shape(&mut self, collider: ColliderHandle, shape: BodyShape, contact_skin: f32);
    /// Sets the collision groups and the solver groups.
    fn set_groups(&mut self, collider: ColliderHandle, groups: [InteractionGroups; 2]);
    fn set_force_event_threshold(&mut self, collider: ColliderHandle, threshold: f32);
    /// Puts a collider at `pose` until its body next moves it.
    fn set_collider_pose(&mut self, collider: ColliderHandle, pose: &Pose);
    /// Negates the numbers of a collider's rotation for as long. A character's shape stays the same.
    fn negate_rotation(&mut self, collider: ColliderHandle);

    /// Lets a body fall asleep as soon as those that it touches do.
    fn allow_sleep(&mut self, _body: RigidBodyHandle) {}

    /// Puts a body to sleep, in an engine that has no way to allow it. Says whether it has.
    fn sleep(&mut self, _body: RigidBodyHandle) -> bool {
        false
    }

    /// Gives an impulse and its moment to the frame of a soft body.
    fn push_soft_frame(&mut self, _frame: RigidBodyHandle, _impulse: Vector, _moment: Vector) {}

    /// Does the same to a link of a multibody. `buffer` is working space.
    fn push_link(
        &mut self,
        _link: RigidBodyHandle,
        _wrench: &Vector6<f64>,
        _buffer: &mut Vec<f32>,
    ) {
    }

    fn has_soft_bodies(&self) -> bool {
        false
    }
}
