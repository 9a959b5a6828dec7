//! Moves a capsule among the colliders near it: walk, collide and slide, get out of geometry, detect
//! a crush. Nothing here knows a config, an input or a movement mode.
//!
//! The [`Surroundings`] hold the convex pieces near the capsule. Every piece is at its pose for the
//! *end* of the tick, in coordinates relative to where the capsule starts. Each collider's motion
//! is reduced to one vector: where the capsule starts, as seen from that end pose. A sweep is
//! therefore a straight line against still geometry, whether the room is parked or travels at 100
//! m/s.
//!
//! A position is always that of the capsule's *base*, which is the centre of its lower sphere. Its
//! *core* is the segment from there to the centre of its upper sphere.

mod capsule;
mod cast;
mod character_contacts;
mod clip_velocity;
mod constraints;
mod contact_plane;
mod context;
mod corner_correction;
mod crossing;
mod crush;
mod detour;
mod down_cast;
mod encounter;
mod flat_foot;
mod footing;
mod free_place;
mod gather;
mod give_way;
mod ground;
mod ground_start;
mod ladder_probe;
mod ledge_stop;
mod lone_ground;
mod nearby_collider;
mod net_contact;
mod obstacle_probe;
mod one_way;
mod open_air;
mod open_ground;
mod overlap;
mod path;
mod pile;
mod pushed_row;
mod relaxation;
mod resolve;
mod shortcut;
mod shoulder;
mod slide;
mod step_edge;
mod stride;
mod surface_contact;
mod surroundings;
mod sweep;
mod tread_probe;
mod trial;
mod turn_aside;
mod underfoot;
mod viewpoint;
mod walk;
mod wall_probe;
mod walls;

#[cfg(feature = "dim2")]
pub(crate) use capsule::SLOPE_COS_SLACK;
pub(crate) use capsule::{Capsule, CapsuleSpec};
pub(crate) use cast::{cast, drop_with, has_drop_of, has_room_below};
pub(crate) use clip_velocity::clip_velocity;
pub(crate) use contact_plane::ContactPlane;
pub(crate) use context::{Motor, Scratch, SlideResult};
pub(crate) use corner_correction::correct_corner;
pub(crate) use crossing::for_each_crossed_sensor;
pub(crate) use crush::Crush;
pub(crate) use detour::{enter_gap, find_detour};
pub(crate) use down_cast::SHEER_COS;
pub(crate) use flat_foot::flat_foot_ground;
pub(crate) use free_place::{find_nearest_place, find_place_beside};
pub(crate) use gather::FLOOR_RISE;
pub(crate) use give_way::{Willingness, give_way, head_below};
pub(crate) use ground::find_ground;
pub(crate) use ground_start::GroundStart;
pub(crate) use ladder_probe::{Ladder, find_ladder};
pub(crate) use ledge_stop::LedgeGuard;
pub(crate) use lone_ground::{LoneGround, Rest, rest_on_lone_ground};
pub(crate) use nearby_collider::{ColliderKind, NearbyCollider};
pub(crate) use net_contact::net_contact;
pub(crate) use obstacle_probe::{
    depth_of_top, find_crest, find_obstacle_top, foot_under, why_no_step,
};
pub(crate) use open_air::find_open_air;
pub(crate) use overlap::{fits, fits_as_carried, ignore_impaling_movers};
pub(crate) use path::{Path, SlideConstraint, Start};
pub(crate) use shoulder::{face_beyond, height_of_shoulder};
pub(crate) use slide::slide;
pub(crate) use surface_contact::SurfaceContact;
pub(crate) use surroundings::Surroundings;
pub(crate) use underfoot::{Underfoot, find_underfoot};
pub(crate) use viewpoint::Viewpoint;
pub(crate) use walk::{MAX_STRIDE, Walked, divide_into_strides, leap_count, stride, walk};
pub(crate) use wall_probe::{find_ledge, find_wall};
