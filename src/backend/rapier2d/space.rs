//! Conversions between the types of `rapier2d` and the kernel's. The plane is the one at `z = 0`.

use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::partitioning::BvhNode;
use rapier2d::prelude as flat;

use crate::error::FARTHEST;
use crate::geometry::Bounds;
use crate::handle::{
    ColliderHandle, Group, InteractionGroups, InteractionTestMode, RigidBodyHandle,
};
use crate::math::{Mat3, Pose, Rotation, Vec3A, Vec4, Vector};

pub(crate) const IS_PLANAR: bool = true;
/// The place of each of the engine's degrees of freedom among the kernel's six.
pub(super) const FREEDOMS: [usize; 3] = [0, 1, 5];

/// A type of the plane's that the kernel has in three dimensions.
pub(crate) trait Lift {
    type Lifted;
    fn lift(self) -> Self::Lifted;
}

/// A type of the kernel's that the plane has too.
pub(crate) trait Lower {
    type Lowered;
    fn lower(self) -> Self::Lowered;
}

#[inline(always)]
pub(crate) fn lift<T: Lift>(value: T) -> T::Lifted {
    value.lift()
}

#[inline(always)]
pub(crate) fn lower<T: Lower>(value: T) -> T::Lowered {
    value.lower()
}

/// Implements `Lift` or `Lower` for each `From => To: |value| expression;`.
macro_rules! convert {
    ($trait:ident::$method:ident -> $output:ident; $(
        $from:ty => $to:ty: |$value:pat_param| $converted:expr;
    )*) => {$(
        impl $crate::backend::rapier2d::space::$trait for $from {
            type $output = $to;

            #[inline]
            fn $method(self) -> $to {
                let $value = self;
                $converted
            }
        }
    )*};
}

pub(crate) use convert;

/// Converts a handle or interaction groups to the types of the same names in another Rapier.
macro_rules! renamed {
    (handle $to:ty, $handle:expr) => {{
        let (index, generation) = $handle.into_raw_parts();
        <$to>::from_raw_parts(index, generation)
    }};
    (groups $to:ty, $group:ty, $mode:ty, $is_or:expr, $groups:expr) => {{
        let [own, others] = [$groups.memberships.bits(), $groups.filter.bits()];
        let mode = if $groups.test_mode == $is_or { <$mode>::Or } else { <$mode>::And };
        <$to>::new(<$group>::from_bits_retain(own), <$group>::from_bits_retain(others), mode)
    }};
}

convert! { Lift::lift -> Lifted;
    flat::Vector => Vector: |vector| vector.extend(0.0);
    flat::Rotation => Rotation: |turn| crate::math::rotation_in_plane([turn.re, turn.im].into());
    flat::Pose => Pose: |pose| Pose::from_parts(lift(pose.translation), lift(pose.rotation));
    flat::RigidBodyHandle => RigidBodyHandle: |body| renamed!(handle RigidBodyHandle, body);
    flat::ColliderHandle => ColliderHandle: |one| renamed!(handle ColliderHandle, one);
    flat::InteractionGroups => InteractionGroups: |groups| renamed!(
        groups InteractionGroups, Group, InteractionTestMode, flat::InteractionTestMode::Or, groups
    );
}

convert! { Lower::lower -> Lowered;
    Vector => flat::Vector: |vector| vector.truncate();
    Rotation => flat::Rotation: |turn| {
        let (z, w) = (turn.z, turn.w);
        let squared = w * w + z * z;
        flat::Rotation::from_cos_sin_unchecked((w * w - z * z) / squared, 2.0 * w * z / squared)
    };
    Pose => flat::Pose: |pose| flat::Pose::from_parts(lower(pose.translation), lower(pose.rotation));
    RigidBodyHandle => flat::RigidBodyHandle: |body| renamed!(handle flat::RigidBodyHandle, body);
    ColliderHandle => flat::ColliderHandle: |one| renamed!(handle flat::ColliderHandle, one);
    InteractionGroups => flat::InteractionGroups: |groups| renamed!(
        groups flat::InteractionGroups, flat::Group, flat::InteractionTestMode,
        InteractionTestMode::Or, groups
    );
}

impl<T: Lift> Lift for Option<T> {
    type Lifted = Option<T::Lifted>;

    #[inline(always)]
    fn lift(self) -> Self::Lifted {
        self.map(lift)
    }
}

impl<T: Lower> Lower for Option<T> {
    type Lowered = Option<T::Lowered>;

    #[inline(always)]
    fn lower(self) -> Self::Lowered {
        self.map(lower)
    }
}

impl<T: Lower> Lower for Vec<T> {
    type Lowered = Vec<T::Lowered>;

    fn lower(self) -> Self::Lowered {
        self.into_iter().map(lower).collect()
    }
}

/// Converts an angular velocity or a moment.
#[inline(always)]
pub(crate) fn lift_spin(spin: f32) -> Vector {
    Vector::new(0.0, 0.0, spin)
}

#[inline(always)]
pub(crate) fn lower_spin(spin: Vector) -> f32 {
    spin.z
}

/// Returns the box of a prism, which has no end along z.
#[inline(always)]
pub(super) fn lift_bounds(Aabb { mins, maxs }: Aabb) -> Bounds {
    let corner = |at: flat::Vector, z: f32| Vec3A::from_vec4(Vec4::new(at.x, at.y, z, 0.0));
    Bounds::new(corner(mins, -FARTHEST), corner(maxs, FARTHEST))
}

#[inline(always)]
pub(super) fn lower_bounds(bounds: &Bounds) -> Aabb {
    Aabb::new(bounds.mins.truncate(), bounds.maxs.truncate())
}

/// Returns the test for whether a node overlaps `bounds`. It compares all four sides at once.
#[inline(always)]
pub(super) fn overlap_test(bounds: &Bounds) -> impl Fn(&BvhNode) -> bool + use<> {
    let padded = |corner: flat::Vector| Vec4::new(corner.x, corner.y, 0.0, 0.0);
    let [mins, maxs] = [bounds.mins, bounds.maxs].map(|corner| padded(corner.truncate()));
    move |node| (padded(node.mins()).cmple(maxs) & padded(node.maxs()).cmpge(mins)).all()
}

#[inline(always)]
pub(super) fn bounds_of(node: &BvhNode) -> Bounds {
    lift_bounds(Aabb { mins: node.mins(), maxs: node.maxs() })
}

/// Adds a half turn, which a capsule and a box do not show.
pub(super) fn negated(rotation: flat::Rotation) -> flat::Rotation {
    flat::Rotation::from_cos_sin_unchecked(-rotation.re, -rotation.im)
}

pub(super) fn inverse_inertia(mass: &flat::RigidBodyMassProps) -> Mat3 {
    Mat3::from_diagonal(lift_spin(mass.effective_world_inv_inertia))
}
