//! Every setting of the config, with the label, the unit and the hint that the panel shows.

use sealegs::rapier3d::prelude::Vector;
use sealegs::{CharacterConfig, CurveData, Steering};

pub type Field<T> = fn(&mut CharacterConfig) -> &mut T;

pub enum Control {
    /// A slider, with its unit and its two ends.
    Number(Field<f32>, &'static str, f32, f32),
    /// A slider in degrees for a setting in radians, with its unit and its two ends.
    Degrees(Field<f32>, &'static str, f32, f32),
    /// A slider from 0 to the given count.
    Count(Field<u8>, u8),
    Switch(Field<bool>),
    /// A checkbox that locks the Z axis.
    SideOn(Field<Option<Vector>>),
    /// A button for each way of steering.
    Steering(Field<Steering>),
    Curve(Field<CurveData>),
}

pub struct Setting {
    /// The path of the field in the config, such as `jump.coyote_time`.
    pub key: &'static str,
    pub label: &'static str,
    pub control: Control,
    pub hint: &'static str,
}

macro_rules! settings {
    ($($($field:ident).+: $label:literal, $control:ident$(($($detail:expr),+))?, $hint:literal;)+) => {
        &[$(Setting {
            key: stringify!($($field).+),
            label: $label,
            control: Control::$control(|config| &mut config.$($field).+ $($(, $detail)+)?),
            hint: $hint,
        }),+]
    };
}

pub const GROUPS: &[(&str, &[Setting])] = &[
    ("Speed", SPEED),
    ("Walking", WALKING),
    ("Jumping", JUMPING),
    ("In the air", AIR),
    ("Size", SIZE),
    ("Slopes and steps", SLOPES),
    ("Crouching", CROUCHING),
    ("Moving platforms", PLATFORMS),
    ("Weight", WEIGHT),
    ("Walls, ledges and ladders", CLIMBING),
    ("Flying and swimming", FLIGHT),
    ("Other characters", OTHERS),
];

pub fn all() -> impl Iterator<Item = &'static Setting> {
    GROUPS.iter().flat_map(|(_, settings)| *settings)
}

const SPEED: &[Setting] = settings! {
    max_walk_vel: "Walking speed", Number(" m/s", 0.0, 10.0),
        "The character moves this fast with the stick fully tilted.";
    max_run_vel: "Running speed", Number(" m/s", 0.0, 20.0),
        "The character moves this fast while it runs.";
    movement.acceleration: "Acceleration", Number(" m/s²", 1.0, 100.0),
        "A low value feels sluggish, and a high one feels twitchy.";
    slide_grip_factor: "Braking", Number(" ×", 0.0, 2.0),
        "This stops the character when you let go. A low value is like ice.";
};

const WALKING: &[Setting] = settings! {
    movement.steering: "Steering", Steering,
        "A horse turns towards the stick and goes where it faces. A tank is turned by left and right.";
    movement.turn_speed: "Turning speed", Degrees("°/s", 0.0, 2000.0),
        "A slow turner walks sideways for a while, and a fast one snaps round.";
    movement.up_turn_speed: "Righting speed", Degrees("°/s", 10.0, 1000.0),
        "The character turns upright this fast when gravity changes direction.";
    movement.toggle_run: "Run is a toggle", Switch,
        "One press starts a run and the next ends it, so the key need not be held.";
    movement.lock_facing: "Strafe", Switch,
        "The character faces where the camera looks, instead of where it goes.";
    movement.locked_axis: "Side-on", SideOn,
        "The character never moves along the Z axis, as in a side-scrolling game.";
    movement.stop_at_ledges: "Stop at ledges", Switch,
        "A walk stops at the edge of a drop. A jump or a dash still goes over.";
    movement.flat_foot: "Flat foot", Switch,
        "The character keeps its height at an edge, instead of rolling off it.";
    movement.corner_correction: "Dash past corners", Number(" m", 0.0, 0.5),
        "A dash that clips a corner by this much is moved past it.";
};

const JUMPING: &[Setting] = settings! {
    jump_vel: "Take-off speed", Number(" m/s", 0.0, 15.0),
        "Twice the speed gives four times the height.";
    jump.air_jumps: "Jumps in the air", Count(5),
        "The character may jump this many more times before it lands.";
    jump.release_factor: "Rise kept on release", Number(" ×", 0.0, 1.0),
        "At 1 a tap gives the full jump. A lower value makes a tap a short hop.";
    jump.coyote_time: "Coyote time", Number(" s", 0.0, 0.5),
        "A jump still works for this long after the character walks off an edge.";
    jump.buffer_time: "Jump buffer", Number(" s", 0.0, 0.5),
        "A press this long before a landing still makes a jump.";
    jump.slope_factor: "Tilt with the slope", Number(" ×", 0.0, 1.0),
        "At 0 a jump goes straight up, and at 1 it goes straight out from the slope.";
    jump.add_slope_rise: "Add the slope's rise", Switch,
        "A jump on the way up a slope clears the slope as it would clear a floor.";
    jump.corner_correction: "Corner correction", Number(" m", 0.0, 0.5),
        "A head that is this far under the edge of a roof is moved aside.";
    jump.apex_gravity_scale: "Gravity at the top", Number(" ×", 0.0, 1.0),
        "A low value hangs at the top of a jump for as long as the key is held.";
    jump.apex_speed: "Width of the top", Number(" m/s", 0.0, 5.0),
        "A jump is at its top while it rises or falls more slowly than this.";
    jump.one_way_lift: "Lift onto a deck", Number(" m", 0.0, 0.5),
        "A jump that falls this far short of a one-way deck is lifted onto it.";
};

const AIR: &[Setting] = settings! {
    air.acceleration: "Air control", Number(" m/s²", 0.0, 50.0),
        "At 0 a jump cannot be steered. A high value turns it on the spot.";
    air.drag: "Air drag", Number(" /s", 0.0, 10.0),
        "Sideways speed fades at this rate when you let go. At 0 it is kept.";
    falling_gravity_scale: "Gravity when falling", Number(" ×", 0.0, 4.0),
        "A high value makes a jump snappy, and a low one makes it float.";
    air.max_fall_speed: "Fastest fall", Number(" m/s", 1.0, 100.0),
        "Gravity adds no speed past this. A low value is like a parachute.";
};

const SIZE: &[Setting] = settings! {
    capsule_radius: "Radius", Number(" m", 0.1, 1.0),
        "A wide character sticks in doors, and a narrow one drops into gaps.";
    capsule_half_height: "Half the trunk", Number(" m", 0.0, 1.5),
        "The character is twice as tall as this and the radius together.";
    skin: "Skin", Number(" m", 0.002, 0.1),
        "This gap is kept from every surface. A thin skin catches on seams, and a thick one floats.";
};

const SLOPES: &[Setting] = settings! {
    slope_max_angle: "Steepest slope", Degrees("°", 0.0, 85.0),
        "The character cannot stand on steeper ground, and slides down it.";
    step_height: "Tallest step", Number(" m", 0.0, 1.0),
        "A low value stops at stairs, and a high one walks onto furniture.";
    movement.min_tread_depth: "Shallowest tread", Number(" m", 0.0, 0.4),
        "A low value climbs the bricks of a wall, and a high one stops at steep stairs.";
    snap_distance: "Deepest step down", Number(" m", 0.0, 1.0),
        "The feet stay on the ground over a drop this deep. A low value skips down stairs.";
    movement.steep_momentum: "Run up steep slopes", Switch,
        "Speed carries the character some way up a slope that is too steep to walk.";
    movement.slip_on_slopes: "Slip on slopes", Switch,
        "The character slips down ground that is too steep for its braking.";
};

const CROUCHING: &[Setting] = settings! {
    crouch.height_factor: "Crouched trunk", Number(" ×", 0.0, 1.0),
        "At 0 a crouch makes the character a ball, and at 1 it does not shrink.";
    crouch.speed: "Crouched speed", Number(" m/s", 0.0, 5.0),
        "The character moves this fast while it crouches.";
    crouch.slide_deceleration: "Slide braking", Number(" m/s²", 0.0, 20.0),
        "A crouch at a run slides, and farther for a low value. At 0 there is no slide.";
    crouch.stop_at_ledges: "Stop at ledges when crouched", Switch,
        "A crouching character does not walk off an edge.";
    crouch.lifts_feet: "Crouch lifts the feet", Switch,
        "A crouch in the air pulls the feet up, so that a jump clears more.";
};

const PLATFORMS: &[Setting] = settings! {
    follow_platform: "Ride platforms", Switch,
        "Moving ground carries the character. Without this, a deck slides from under it.";
    platform_grip_factor: "Grip on a deck", Number(" ×", 0.0, 1.0),
        "At 1 the feet stick to moving ground, and at 0 they slip freely.";
    platform.turn_with_platform: "Turn with the deck", Switch,
        "The character's facing turns as the ground does.";
    platform.launch: "Lifts throw you", Switch,
        "A rising lift that stops sharply throws its rider up.";
    platform.momentum_time: "Late boost", Number(" s", 0.0, 0.5),
        "A jump still takes a platform's speed for this long after it has stopped.";
    platform.follow_teleport: "Teleport with the deck", Switch,
        "A platform that teleports takes its rider along.";
    platform.teleport_distance: "Shortest teleport", Number(" m", 0.1, 10.0),
        "A platform that ends a tick this far off its course has teleported.";
    platform.teleport_angle: "Smallest snap turn", Degrees("°", 1.0, 180.0),
        "A platform that ends a tick turned this far off its course has teleported too.";
    platform.max_mover_speed: "Fastest moving body", Number(" m/s", 0.0, 200.0),
        "A faster wall may pass through the character. A high value costs time.";
    platform.velocity_smoothing: "Velocity smoothing", Number(" s", 0.0, 0.5),
        "This averages the velocity of a platform that is moved only every few ticks.";
};

const WEIGHT: &[Setting] = settings! {
    mass: "Mass", Number(" kg", 1.0, 300.0),
        "Rafts, see-saws and crates feel this mass.";
    apply_counter_mass: "Weigh on loose ground", Switch,
        "The character's weight and its landings press on a raft or a see-saw.";
    apply_counter_jump_imp: "Jumps kick back", Switch,
        "A jump kicks loose ground away.";
    counter_jump_imp_factor: "Strength of the kick", Number(" ×", 0.0, 3.0),
        "At 1 the kick conserves momentum.";
    apply_counter_move_imp: "Steps push back", Switch,
        "Walking pushes loose ground backwards.";
    counter_move_imp_factor: "Strength of the steps", Number(" ×", 0.0, 3.0),
        "At 1 the push conserves momentum.";
    push.enabled: "Push and be pushed", Switch,
        "Without this, a crate only blocks the character, and is never moved by it.";
    push.max_force: "Hardest push", Number(" N", 0.0, 5000.0),
        "A push of 700 N slides about 140 kg.";
    mass_ratio_fall_off_curve_data: "Reaction of light ground", Curve,
        "Ground as heavy as the character is at the right. Raise the left end, and debris reacts.";
};

const CLIMBING: &[Setting] = settings! {
    wall.slide: "Slide down walls", Switch,
        "A falling character clings to a wall that it steers into.";
    wall.slide_speed: "Speed down a wall", Number(" m/s", 0.0, 10.0),
        "At 0 the character sticks to the wall.";
    wall.jump: "Jump from walls", Switch,
        "The character can jump from any wall that is in reach.";
    wall.jump_away_speed: "Speed off a wall", Number(" m/s", 0.0, 12.0),
        "At a low speed, the character can climb a single wall by jumping.";
    wall.jump_reach: "Reach of a wall jump", Number(" m", 0.0, 0.6),
        "A wall jump still works this far from the wall.";
    climb.ledges: "Hang from ledges", Switch,
        "Grab holds on to a ledge, and jump climbs up from it.";
    climb.shimmy_speed: "Speed along a ledge", Number(" m/s", 0.0, 4.0),
        "At 0 a hanging character cannot move sideways.";
    climb.ladders: "Climb ladders", Switch,
        "Grab holds on to a ladder, and forward climbs it.";
    climb.mantle_height: "Mantle up to", Number(" m", 0.0, 3.0),
        "Grab takes the character onto anything this high, or over it if it is thin.";
    climb.speed: "Climbing speed", Number(" m/s", 0.2, 6.0),
        "The character goes this fast up a ladder and over a ledge.";
    climb.reach: "Reach", Number(" m", 0.0, 0.6),
        "A short reach needs a precise approach, and a long one grabs thin air.";
};

const FLIGHT: &[Setting] = settings! {
    flight.fly_speed: "Flying speed", Number(" m/s", 0.0, 30.0),
        "The character flies this fast in any direction.";
    flight.acceleration: "Flying acceleration", Number(" m/s²", 1.0, 100.0),
        "A low value drifts, and a high one stops dead.";
    flight.swim_speed: "Swimming speed", Number(" m/s", 0.0, 8.0),
        "The character swims this fast through the water.";
    flight.water_drag: "Water drag", Number(" /s", 0.1, 15.0),
        "A low value lets a dive go deep, and a high one feels like treacle.";
    flight.buoyancy: "Buoyancy", Number(" ×", 0.0, 2.0),
        "The character floats above 1, and sinks below 1.";
};

const OTHERS: &[Setting] = settings! {
    characters.stand_on: "Stand on heads", Switch,
        "The character rides a head that it lands on, instead of sliding off.";
    characters.shove_speed: "Speed when shoved", Number(" m/s", 0.0, 5.0),
        "A crowd can push the idle character along this fast. At 0 it stands firm.";
};

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn every_setting_in_a_config_file_has_one_control() {
        let file = serde_json::to_value(CharacterConfig::default()).unwrap();
        let mut in_file = Vec::new();
        for (name, value) in file.as_object().unwrap() {
            match value {
                Value::Object(group) if !group.contains_key("points") => {
                    in_file.extend(group.keys().map(|key| format!("{name}.{key}")));
                }
                _ => in_file.push(name.clone()),
            }
        }
        let mut shown: Vec<_> = all().map(|setting| setting.key).collect();
        in_file.sort();
        shown.sort_unstable();
        assert_eq!(shown, in_file);
    }

    #[test]
    fn each_slider_spans_its_default_and_is_valid_at_both_ends() {
        for Setting { key, control, .. } in all() {
            let (field, ends) = match *control {
                Control::Number(field, _, low, high) => (field, [low, high]),
                Control::Degrees(field, _, low, high) => (field, [low, high].map(f32::to_radians)),
                _ => continue,
            };
            let mut config = CharacterConfig::default();
            assert!((ends[0]..=ends[1]).contains(field(&mut config)), "{key}");
            for end in ends {
                *field(&mut config) = end;
                config.validate().unwrap();
            }
        }
    }
}
