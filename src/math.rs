//! The crate's vector and pose types, small helpers for them, and transcendental functions that
//! `enhanced-determinism` makes portable. Every other file takes those types from here.
//!
//! The public API and the port speak in Rapier's `Vector`. All that lies between them works in
//! `Vec3A`, which fills one SIMD register.

#[cfg(any(test, feature = "dim2"))]
pub(crate) use glamx::DVec2;
pub(crate) use glamx::{
    DPose3, DVec3, Mat3, Mat3A, Mat4, Vec2, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles,
};
use nalgebra::{ComplexField, RealField};
pub(crate) use parry3d::math::{IVector, Pose, Rotation, Vector};

/// The most by which storing a coordinate in an `f32` and doing one sum with it can change it, as a
/// fraction of the coordinate. Boxes are widened by it so that they miss nothing far from the
/// origin.
pub(crate) const COORDINATE_ROUNDING: f32 = 2.0 * f32::EPSILON;
/// The shortest part of a unit vector that still gives a direction, in units of that vector.
/// Normalising a shorter part would turn rounding into a heading.
const SHORTEST_DIRECTION: f32 = 1.0e-3;
/// The squared sine of half an angle below which three terms of the arcsine's series are exact in
/// `f32`. The series spares small turns the trigonometry and a division by almost zero.
const SMALL_HALF_SINE_SQUARED: f32 = 0.01;

pub(crate) fn sin_cos(angle: f32) -> (f32, f32) {
    ComplexField::sin_cos(angle)
}

pub(crate) fn atan2(y: f32, x: f32) -> f32 {
    RealField::atan2(y, x)
}

pub(crate) fn exp(x: f32) -> f32 {
    ComplexField::exp(x)
}

pub(crate) fn powf(base: f32, power: f32) -> f32 {
    ComplexField::powf(base, power)
}

/// Returns the angle between two vectors. Unlike an arccosine, it is accurate near zero.
pub(crate) fn angle_between(a: Vec3A, b: Vec3A) -> f32 {
    atan2(a.cross(b).length(), a.dot(b))
}

/// Returns the part of `v` that is perpendicular to the unit vector `axis`.
#[inline]
pub(crate) fn reject(v: Vec3A, axis: Vec3A) -> Vec3A {
    v - axis * v.dot(axis)
}

/// Moves the end of `v` along `up` until `v` lies in the plane with this `normal`.
#[inline]
pub(crate) fn shear_onto_plane(v: Vec3A, normal: Vec3A, up: Vec3A) -> Vec3A {
    v - up * (normal.dot(v) / normal.dot(up))
}

/// Returns the direction of `v` in the plane perpendicular to the unit vector `axis`, unless `v`
/// lies almost along that axis.
#[inline(always)]
pub(crate) fn planar_direction(v: Vec3A, axis: Vec3A) -> Option<Vec3A> {
    let planar = reject(v, axis);
    let length = planar.length();
    (length > SHORTEST_DIRECTION * v.dot(axis).abs().at_least(1.0)).then(|| planar / length)
}

/// Returns the longer vector. A tie does not depend on their order, which may be that of the broad phase.
#[inline]
pub(crate) fn longer(one: Vec3A, other: Vec3A) -> Vec3A {
    let rank = |it: Vec3A| (it.length_squared(), it.to_array());
    if rank(other) > rank(one) { other } else { one }
}

/// Moves `from` towards `to` by at most `max_step`.
#[inline(always)]
pub(crate) fn move_towards(from: Vec3A, to: Vec3A, max_step: f32) -> Vec3A {
    let offset = to - from;
    let squared = offset.length_squared();
    if squared <= max_step * max_step { to } else { from + offset * (max_step / squared.sqrt()) }
}

/// Returns the rotation by `angle` about the unit vector `axis`.
pub(crate) fn rotation_about(axis: Vec3A, angle: f32) -> Rotation {
    let (sin, cos) = sin_cos(0.5 * angle);
    Rotation::from_vec4((axis * sin).extend(cos))
}

/// Returns the rotation whose axis and angle are the direction and length of `scaled_axis`.
pub(crate) fn from_scaled_axis(scaled_axis: Vec3A) -> Rotation {
    match scaled_axis.try_normalize() {
        Some(axis) => rotation_about(axis, scaled_axis.length()),
        None => Rotation::IDENTITY,
    }
}

/// Returns a rotation's axis times the sine of half its angle, which is zero for no turn.
#[inline(always)]
pub(crate) fn axis_part(rotation: Rotation) -> Vec3A {
    Vec3A::from_vec4(rotation.into())
}

/// Returns where `pose` puts the origin.
#[inline(always)]
pub(crate) fn origin_of(pose: &Pose) -> Vec3A {
    pose.translation.into()
}

/// Returns where `pose` puts `point`.
#[inline(always)]
pub(crate) fn transform(pose: &Pose, point: Vec3A) -> Vec3A {
    pose.rotation * point + origin_of(pose)
}

/// Returns a rotation's axis times its angle, the short way round whatever the quaternion's sign.
#[inline(always)]
pub(crate) fn to_scaled_axis(rotation: Rotation) -> Vec3A {
    let axis = axis_part(rotation) * rotation.w.signum();
    let squared = axis.length_squared();
    if squared < SMALL_HALF_SINE_SQUARED {
        return axis * (2.0 + squared * (1.0 / 3.0 + squared * 0.15));
    }
    let sin = squared.sqrt();
    axis * (2.0 * atan2(sin, rotation.w.abs()) / sin)
}

/// Returns the rotation that turns -Z to `facing` and +Y to `up`.
pub(crate) fn look_rotation(facing: Vec3A, up: Vec3A) -> Rotation {
    Rotation::from_mat3a(&Mat3A::from_cols(facing.cross(up), up, -facing)).normalize()
}

/// Returns the rotation about z that turns +X to the unit vector `way`.
#[inline]
pub(crate) fn rotation_in_plane(way: Vec2) -> Rotation {
    if way == Vec2::X {
        return Rotation::IDENTITY;
    }
    // The larger of the half angle's sine and cosine is found first, and gives the other exactly.
    let larger = (0.5 + 0.5 * way.x.abs()).sqrt();
    let smaller = 0.5 * way.y / larger;
    let (sin, cos) = if way.x < 0.0 { (larger, smaller) } else { (smaller, larger) };
    Rotation::from_xyzw(0.0, 0.0, sin, cos)
}

/// Is `a == b`, in two SIMD comparisons.
#[inline(always)]
pub(crate) fn is_same_pose(a: &Pose, b: &Pose) -> bool {
    (a.rotation == b.rotation) & (Vec3A::from(a.translation) == Vec3A::from(b.translation))
}

/// Converts `pose` to double precision. The quaternion is normalised again, because its `f32`
/// rounding would otherwise scale points that are far from the pose's origin.
#[inline(always)]
pub(crate) fn to_f64(pose: &Pose) -> DPose3 {
    let rotation = pose.rotation.as_dquat();
    let unit = rotation * (1.5 - 0.5 * rotation.length_squared());
    DPose3::from_parts(pose.translation.as_dvec3(), unit)
}

/// Takes `point` from the frame at `pose` to the outer one. It is `DPose3::transform_point` without
/// the function call, which a rider would make several times in each tick.
#[inline(always)]
pub(crate) fn from_frame(pose: &DPose3, point: DVec3) -> DVec3 {
    rotate(pose.rotation.xyz(), pose.rotation.w, point) + pose.translation
}

/// Undoes [`from_frame`].
#[inline(always)]
pub(crate) fn into_frame(pose: &DPose3, point: DVec3) -> DVec3 {
    rotate(-pose.rotation.xyz(), pose.rotation.w, point - pose.translation)
}

/// Rotates `v` by the unit quaternion with the parts `axis` and `w`.
#[inline(always)]
fn rotate(axis: DVec3, w: f64, v: DVec3) -> DVec3 {
    if axis == DVec3::ZERO {
        return v;
    }
    let twice_across = 2.0 * axis.cross(v);
    v + twice_across * w + axis.cross(twice_across)
}

/// `max` and `min` with one answer on every machine. Given 0.0 and -0.0, the standard ones may
/// return either, and wasm and x86-64 do differ. These ignore a NaN, as the standard ones do.
pub(crate) trait Bound {
    fn at_least(self, least: Self) -> Self;
    fn at_most(self, most: Self) -> Self;
}

/// Marks a branch as rare. Without the branch, a bound takes ten instructions in place of three.
#[cold]
#[inline(always)]
fn rarely<T>(value: T) -> T {
    std::hint::black_box(value)
}

macro_rules! impl_bound {
    ($($float:ty),*) => {$(
        impl Bound for $float {
            #[inline(always)]
            fn at_least(self, least: Self) -> Self {
                let greater = if self > least { self } else { least };
                if least.is_nan() { rarely(self) } else { greater }
            }

            #[inline(always)]
            fn at_most(self, most: Self) -> Self {
                let lesser = if self < most { self } else { most };
                if most.is_nan() { rarely(self) } else { lesser }
            }
        }
    )*};
}

impl_bound!(f32, f64);
