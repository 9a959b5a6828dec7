//! The types that a record's field can have, and the form in which each is saved. Rapier's types
//! are saved as plain numbers of this crate's choosing, so a new Rapier cannot change a file.

use arrayvec::ArrayVec;
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Check, Named, finite, optional, point, require, valid_pose};
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{DVec3, Pose, Rotation, Vec2, Vec3A, Vector};

pub(crate) trait Value: Sized {
    /// The value that a field has until it is read. In a record, each field has its default.
    fn blank() -> Self;

    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error>;

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error>;

    /// Checks that this crate could have saved the value.
    fn check(&self) -> Check {
        Ok(())
    }
}

/// Gives serde a value in its saved form.
pub(crate) struct Stored<T>(pub T);

impl<T: Value> Serialize for Stored<&T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.write(to)
    }
}

impl<'de, T: Value> Deserialize<'de> for Stored<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::read(from).map(Self)
    }
}

/// Saves a type as serde saves another, given the conversion each way and perhaps a check. With no
/// other type, the type's own form is used, so an enum that is saved so gains variants only at its end.
macro_rules! stored_as {
    ($type:ty $(=> $check:expr)?) => {
        $crate::record::value::stored_as!($type, $type, Clone::clone, |same| same $(=> $check)?);
    };
    ($type:ty, $($rest:tt)*) => {
        $crate::record::value::stored_as!($type = Self::default(), $($rest)*);
    };
    ($type:ty = $blank:expr, $plain:ty, $to_plain:expr, $from_plain:expr $(=> $check:expr)?) => {
        impl $crate::record::value::Value for $type {
            #[inline(always)]
            fn blank() -> Self {
                $blank
            }

            fn write<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let to_plain: fn(&Self) -> $plain = $to_plain;
                serde::Serialize::serialize(&to_plain(self), to)
            }

            fn read<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                <$plain as serde::Deserialize>::deserialize(from).map($from_plain)
            }

            $(fn check(&self) -> $crate::error::Check {
                let check: fn(&Self) -> $crate::error::Check = $check;
                check(self)
            })?
        }
    };
}

pub(crate) use stored_as;

/// A vector. It has a name, because a config in RON may have been written with that name.
#[derive(Serialize, Deserialize)]
struct Vec3(f32, f32, f32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlainPose {
    translation: [f32; 3],
    rotation: [f32; 4],
}

impl From<Pose> for PlainPose {
    fn from(pose: Pose) -> Self {
        Self { translation: pose.translation.into(), rotation: pose.rotation.into() }
    }
}

impl From<PlainPose> for Pose {
    fn from(plain: PlainPose) -> Self {
        Self::from_parts(plain.translation.into(), Rotation::from_array(plain.rotation))
    }
}

stored_as!(bool);
stored_as!(f32 => |number| require(number.is_finite(), number, "finite"));
stored_as!(Vec2, [f32; 2], Vec2::to_array, Vec2::from_array => |v| finite(&v.extend(0.0)));
stored_as!(Vector, Vec3, |v| Vec3(v.x, v.y, v.z), |Vec3(x, y, z)| Vector::new(x, y, z) => finite);
stored_as!(Vec3A, Vec3, |v| Vec3(v.x, v.y, v.z), |Vec3(x, y, z)| Vec3A::new(x, y, z) => |&v| {
    finite(&v.into())
});
stored_as!(DVec3, [f64; 3], DVec3::to_array, DVec3::from_array => |v| point(&v.as_vec3()));
stored_as!(Rotation, [f32; 4], |rotation| rotation.to_array(), Rotation::from_array => |&rotation| {
    valid_pose(&Pose::from_rotation(rotation))
});
stored_as!(Pose = Pose::IDENTITY, PlainPose, |&pose| pose.into(), Pose::from => valid_pose);
stored_as!(RigidBodyHandle, (u32, u32), |body| body.into_raw_parts(), |(index, generation)| {
    RigidBodyHandle::from_raw_parts(index, generation)
});
stored_as!(ColliderHandle, (u32, u32), |one| one.into_raw_parts(), |(index, generation)| {
    ColliderHandle::from_raw_parts(index, generation)
});

macro_rules! counts {
    ($($count:ty),*) => {$(
        impl Value for $count {
            #[inline(always)]
            fn blank() -> Self {
                0
            }

            fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.serialize(to)
            }

            fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                if from.is_human_readable() { read_count(from) } else { Self::deserialize(from) }
            }
        }
    )*};
}

counts!(u8, u32, usize);

/// Reads a count from text, which may give it as `2.0`, as tools with one type of number do.
fn read_count<'de, D: Deserializer<'de>, T: TryFrom<u64>>(from: D) -> Result<T, D::Error> {
    let number = f64::deserialize(from)?;
    let whole = (number >= 0.0 && number.fract() == 0.0).then_some(number as u64);
    whole.and_then(|whole| T::try_from(whole).ok()).ok_or_else(|| {
        let wanted = format!("a whole number that fits in a {}", std::any::type_name::<T>());
        D::Error::invalid_value(Unexpected::Float(number), &wanted.as_str())
    })
}

impl<T: Value> Value for Option<T> {
    #[inline(always)]
    fn blank() -> Self {
        None
    }

    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.as_ref().map(Stored).serialize(to)
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(from)?.map(|Stored(value)| value))
    }

    fn check(&self) -> Check {
        optional(self, T::check)
    }
}

#[cfg(feature = "recording")]
impl<T: Value> Value for Box<T> {
    fn blank() -> Self {
        Self::new(T::blank())
    }

    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        T::write(self, to)
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::read(from).map(Self::new)
    }

    fn check(&self) -> Check {
        T::check(self)
    }
}

impl<A: Value, B: Value> Value for (A, B) {
    fn blank() -> Self {
        (A::blank(), B::blank())
    }

    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (Stored(&self.0), Stored(&self.1)).serialize(to)
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(from).map(|(Stored(a), Stored(b))| (a, b))
    }

    fn check(&self) -> Check {
        self.0.check().and(self.1.check())
    }
}

impl<T: Value> Value for Vec<T> {
    fn blank() -> Self {
        Self::new()
    }

    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter().map(Stored))
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().map(|Stored(item)| item).collect())
    }

    fn check(&self) -> Check {
        check_items(self)
    }
}

impl<T: Value, const N: usize> Value for ArrayVec<T, N> {
    fn blank() -> Self {
        Self::new()
    }

    fn write<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter().map(Stored))
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(ArrayVec::<_, N>::deserialize(from)?.into_iter().map(|Stored(item)| item).collect())
    }

    fn check(&self) -> Check {
        check_items(self)
    }
}

fn check_items(items: &[impl Value]) -> Check {
    (0..).zip(items).try_for_each(|(index, item)| item.check().named(format_args!("[{index}]")))
}
