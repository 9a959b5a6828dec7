//! Turning a character's values into their forms on the wire, and back.

use arrayvec::ArrayVec;

use super::fixed_point::{Direction, Fixed, Precision, Rate};
use super::message::message;
use crate::input::Locomotion;
use crate::layered_move::LayeredMove;
use crate::math::{Rotation, Vec3A, Vector};
use crate::move_id::MoveId;
use crate::record::Value;
use crate::state::{FittedSize, NearWall};

/// The axes along which a state's vectors are sent.
pub(crate) struct Axes {
    pub precision: Precision,
    /// The rotation of the frame, for directions.
    pub frame: Rotation,
    /// The rotation of the character, for velocities and accelerations.
    pub own: Rotation,
}

impl Axes {
    pub fn pack<Live, P: Packs<Live>>(&self, live: &Live) -> P {
        P::pack(live, self)
    }

    pub fn unpack<Live>(&self, packed: &impl Packs<Live>) -> Live {
        packed.unpack(self)
    }
}

/// The form on the wire of a `Live` value.
pub(crate) trait Packs<Live> {
    fn pack(live: &Live, axes: &Axes) -> Self;

    fn unpack(&self, axes: &Axes) -> Live;
}

/// Takes `Packed, Live: |live, axes| packed, |packed, axes| live;`.
macro_rules! packs {
    ($($packed:ty, $live:ty: $pack:expr, $unpack:expr;)*) => {$(
        impl Packs<$live> for $packed {
            fn pack(live: &$live, axes: &Axes) -> Self {
                let pack: fn(&$live, &Axes) -> Self = $pack;
                pack(live, axes)
            }

            fn unpack(&self, axes: &Axes) -> $live {
                let unpack: fn(&Self, &Axes) -> $live = $unpack;
                unpack(self, axes)
            }
        }
    )*};
}

packs! {
    bool, bool: |&same, _| same, |&same, _| same;
    u8, u8: |&same, _| same, |&same, _| same;
    u32, u32: |&same, _| same, |&same, _| same;
    f32, f32: |&same, _| same, |&same, _| same;
    Locomotion, Locomotion: |&same, _| same, |&same, _| same;
    Direction, Vec3A:
        |&unit, axes| Direction::pack(axes.frame.inverse() * unit),
        |&packed, axes| (axes.frame * packed.unpack()).normalize();
    Rate, Vec3A:
        |&rate, axes| axes.precision.pack_rate(axes.own.inverse() * rate),
        |&packed, axes| axes.own * axes.precision.rate(packed);
    Rate, Vector:
        |&rate, axes| axes.pack(&Vec3A::from(rate)),
        |packed, axes| axes.unpack::<Vec3A>(packed).into();
    Fixed, Vector:
        |place, axes| axes.precision.pack_place(place.as_dvec3()),
        |&packed, axes| axes.precision.place(packed).as_vec3();
    Option<Rate>, Vec3A:
        |rate, axes| (*rate != Vec3A::ZERO).then(|| axes.pack(rate)),
        |packed, axes| packed.map_or(Vec3A::ZERO, |rate| axes.unpack(&rate));
    (Direction, Rate), NearWall:
        |wall, axes| (axes.pack(&wall.normal), axes.pack(&wall.velocity)),
        |(normal, rate), axes| NearWall { normal: axes.unpack(normal), velocity: axes.unpack(rate) };
    (f32, f32), FittedSize:
        |size, _| (size.padded_radius, size.half_height),
        |&(padded_radius, half_height), _| FittedSize { padded_radius, half_height };
    Move, (MoveId, LayeredMove):
        |(id, layer), axes| Move { id: id.0, ..Move::packed(layer, axes) },
        |packed, axes| {
            let mut layer = LayeredMove::blank();
            packed.unpack_into(&mut layer, axes);
            (MoveId(packed.id), layer)
        };
}

impl<Live, P: Packs<Live>> Packs<Option<Live>> for Option<P> {
    fn pack(live: &Option<Live>, axes: &Axes) -> Self {
        live.as_ref().map(|live| axes.pack(live))
    }

    fn unpack(&self, axes: &Axes) -> Option<Live> {
        self.as_ref().map(|packed| packed.unpack(axes))
    }
}

impl<Live, P: Packs<Live>, const N: usize> Packs<ArrayVec<Live, N>> for ArrayVec<P, N> {
    fn pack(live: &ArrayVec<Live, N>, axes: &Axes) -> Self {
        live.iter().map(|live| axes.pack(live)).collect()
    }

    fn unpack(&self, axes: &Axes) -> ArrayVec<Live, N> {
        self.iter().map(|packed| packed.unpack(axes)).collect()
    }
}

/// Declares a message that is made of live values. A field that ends in `= place` is packed from that
/// place and unpacked to it, and the caller fills in the others. An older message lacks a new field,
/// which then unpacks to zero, so that must be the default of its place.
macro_rules! packed_message {
    (
        $(#[$meta:meta])*
        $name:ident($($source:ident: $source_type:ty),*) {
            $($(#[$doc:meta])* $field:ident @ $tag:literal: $type:ty $(= $place:expr)?,)*
        }
    ) => {
        message! { $(#[$meta])* $name { $($(#[$doc])* $field @ $tag: $type,)* } }

        impl $name {
            pub fn packed($($source: &$source_type,)* axes: &Axes) -> Self {
                Self { $($($field: axes.pack(&$place),)?)* ..Self::default() }
            }

            pub fn unpack_into(&self, $($source: &mut $source_type,)* axes: &Axes) {
                $($($place = axes.unpack(&self.$field);)?)*
            }
        }
    };
}

pub(super) use packed_message;

packed_message! {
    /// A layered move that is running.
    Move(layer: LayeredMove) {
        id @0: u32,
        velocity @1: Rate = layer.velocity,
        seconds @2: f32 = layer.seconds,
        replaces @3: bool = layer.replaces,
        gravity_scale @4: f32 = layer.gravity_scale,
        finish_velocity @5: Option<Rate> = layer.finish_velocity,
        /// The target, in its body's frame or else in the world's.
        target @6: Option<Fixed> = layer.target,
        /// The id of that body.
        target_body @7: Option<u64>,
    }
}
