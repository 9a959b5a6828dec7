//! Binary configs 1 and 2, which list the values of each group in a fixed order.
//!
//! Version 1 has no version number. Every later one therefore gives its version as a negative
//! *marker*, in the place of the group's first `f32` that cannot be negative.

use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess};

use super::migrate::VALUES_KEY;
use crate::config::{
    AirConfig, CharacterConfig, CharactersConfig, ClimbConfig, CrouchConfig, FlightConfig,
    JumpConfig, MovementConfig, PlatformConfig, PushConfig, WallConfig,
};
use crate::perch::PerchProfile;
use crate::record::Record;
use crate::surface::Surface;

pub const MARKER_KEY: &str = "format_marker";
pub const PRESENT_MARKER: f32 = -3.0;
const SECOND_MARKER: f32 = -2.0;
/// In a group's order, this stands where version 1 ends.
const END_OF_FIRST: &str = "";

/// How the releases wrote a group. One that is newer than they are has an empty order.
pub(crate) trait ReleasedSettings: Record {
    /// The settings that come before the marker, which the present version must also write there.
    const LEAD_IN: &[&str];
    /// The settings, the marker and the end of version 1, in their order.
    const ORDER: &[&str];

    /// Reads one setting. A group within another was written as it would have been alone.
    fn read_setting<'de, A>(&mut self, key: &str, from: &mut A) -> Result<(), A::Error>
    where
        A: MapAccess<'de>;
}

/// Takes each group's settings before its marker, its others of version 1, those of version 2, and
/// those that are groups themselves.
macro_rules! orders {
    ($(
        $group:ty: [$($lead:ident)*] [$($first:ident)*] [$($second:ident)*] $({$($inner:ident)*})?;
    )*) => {$(
        impl ReleasedSettings for $group {
            const LEAD_IN: &[&str] = &[$(stringify!($lead)),*];
            const ORDER: &[&str] = &[
                $(stringify!($lead),)* MARKER_KEY,
                $(stringify!($first),)* END_OF_FIRST,
                $(stringify!($second),)*
            ];

            fn read_setting<'de, A>(&mut self, key: &str, from: &mut A) -> Result<(), A::Error>
            where
                A: MapAccess<'de>,
            {
                $($(if key == stringify!($inner) {
                    return from.next_value().map(|inner| self.$inner = inner);
                })*)?
                self.read_field(key, from)
            }
        }
    )*};
}

orders! {
    CharacterConfig: [] [
        capsule_radius capsule_half_height skin mass max_walk_vel max_run_vel jump_vel
        falling_gravity_scale slope_max_angle step_height snap_distance follow_platform
        slide_grip_factor platform_grip_factor apply_counter_mass apply_counter_jump_imp
        counter_jump_imp_factor apply_counter_move_imp counter_move_imp_factor
        mass_ratio_fall_off_curve_data movement jump air crouch platform push wall climb flight
    ] [characters] { movement jump air crouch platform push wall climb flight characters };
    MovementConfig: [] [acceleration turn_speed up_turn_speed toggle_run lock_facing locked_axis]
        [min_tread_depth stop_at_ledges flat_foot steep_momentum slip_on_slopes];
    JumpConfig: [] [coyote_time buffer_time release_factor air_jumps slope_factor]
        [add_slope_rise corner_correction];
    AirConfig: [] [acceleration drag max_fall_speed] [];
    CrouchConfig: [] [height_factor speed] [stop_at_ledges lifts_feet slide_deceleration];
    PlatformConfig: [turn_with_platform launch]
        [max_mover_speed teleport_distance teleport_angle follow_teleport] [velocity_smoothing];
    PushConfig: [enabled] [max_force] [];
    CharactersConfig: [stand_on] [shove_speed] [];
    WallConfig: [slide] [slide_speed jump jump_away_speed] [];
    ClimbConfig: [ledges ladders] [reach speed] [shimmy_speed];
    FlightConfig: [] [fly_speed swim_speed acceleration water_drag buoyancy] [];
    PerchProfile: [] [
        max_platform_linear_speed max_platform_angular_speed max_platform_acceleration
        teleport_distance teleport_angle max_speed max_acceleration max_turn_speed touchdown_time
        take_off_time recovery_time
    ] [];
    Surface: [one_way velocity scale climbable] [grip followed] [solid];
}

/// Gives keys to the values of a group that has none. The marker decides which keys follow it.
pub struct InOrder<A> {
    values: A,
    keys: &'static [&'static str],
    is_second: bool,
    /// The number in the marker's place, until it is read as the value of its key.
    peeked: Option<f32>,
}

impl<A> InOrder<A> {
    pub fn new(values: A, order: &'static [&'static str]) -> Self {
        Self { values, keys: order, is_second: false, peeked: None }
    }
}

impl<'de, A: SeqAccess<'de>> MapAccess<'de> for InOrder<A> {
    type Error = A::Error;

    fn next_key_seed<K>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error>
    where
        K: DeserializeSeed<'de>,
    {
        while let Some(&key) = self.keys.split_off_first() {
            match key {
                MARKER_KEY => match known_marker(self.next_value()?)? {
                    PRESENT_MARKER => {
                        (self.keys, self.peeked) = (&[VALUES_KEY], Some(PRESENT_MARKER));
                        return seed.deserialize(key.into_deserializer()).map(Some);
                    }
                    SECOND_MARKER => self.is_second = true,
                    value => self.peeked = Some(value),
                },
                END_OF_FIRST if self.is_second => {}
                END_OF_FIRST => break,
                key => return seed.deserialize(key.into_deserializer()).map(Some),
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        let cut_short = || A::Error::custom("the config ends before its last setting");
        match self.peeked.take() {
            Some(value) => seed.deserialize(value.into_deserializer()),
            None => self.values.next_element_seed(seed)?.ok_or_else(cut_short),
        }
    }
}

/// Refuses the number in a marker's place if it names a version that is newer than the present one.
pub fn known_marker<E: Error>(marker: f32) -> Result<f32, E> {
    if marker < PRESENT_MARKER {
        return Err(E::custom(format_args!(
            "the config has format version {}, but this release of sealegs reads versions 1 to {}",
            -marker, -PRESENT_MARKER
        )));
    }
    Ok(marker)
}
