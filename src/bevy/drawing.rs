//! Putting each character's `Transform` between two ticks, on its deck as that is drawn.

use super::physics::prelude::RigidBodyDisabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::attachment::Seat;
use super::character::Character;
use super::dim::{IS_PLANAR, lower};
use super::hierarchy::Hierarchy;
use super::parallel::for_each_in_parallel;
use super::placing::{Placed, PlacedItem};
use super::pose::pose_of;
use super::world::{CharacterWorld, CharacterWorlds};
use crate::backend::Read;
use crate::controller::{CharacterController, Facade};
use crate::math::{Bound, Pose, Vec3A, look_rotation, planar_direction};
use crate::snapshot::Mode;

/// The longest by which a deck is drawn ahead of the physics, in seconds. A greater lead is a
/// teleport that the physics has yet to see.
const LONGEST_LEAD: f32 = 0.1;
/// A character that has landed loses its lead at this many times its length a second, and at this
/// many capsule radii a second at least. Losing it at once would be a jerk backwards.
const LEAD_DECAY: f32 = 10.0;
const SLOWEST_LEAD_DECAY: f32 = 0.5;

#[derive(SystemParam)]
pub(super) struct Stage<'w, 's> {
    hierarchy: Hierarchy<'w, 's>,
    worlds: CharacterWorlds<'w, 's>,
    fixed_time: Res<'w, Time<Fixed>>,
    frame_time: Res<'w, Time<Virtual>>,
}

type Drawn<'w, 's> = Query<'w, 's, (Placed, Has<RigidBodyDisabled>)>;

/// Runs after a frame's fixed ticks, so that a camera in `Update` follows this frame's pose.
pub(super) fn draw_after_ticks(mut characters: Drawn, stage: Stage) {
    for_each_in_parallel(&mut characters, |(mut placed, is_frozen)| {
        stage.draw(&mut placed, is_frozen);
    });
}

/// Runs once everything else has moved in this frame.
pub(super) fn draw(mut characters: Drawn, stage: Stage, time: Res<Time>) {
    for_each_in_parallel(&mut characters, |(mut placed, is_frozen)| {
        fade_lead(&mut placed.character, time.delta_secs());
        stage.draw(&mut placed, is_frozen);
    });
}

/// Draws the characters whose seats are on other characters, once those have been drawn.
pub(super) fn draw_passengers(
    seats: Query<(Entity, &Seat)>,
    mut characters: Query<Placed>,
    hierarchy: Hierarchy,
) {
    for (passenger, seat) in seats {
        if let Ok([mut passenger, mount]) = characters.get_many_mut([passenger, seat.body])
            && let Some((_, seat)) = passenger.character.kernel().seat()
        {
            let local = mount.transform.with_scale(Vec3::ONE);
            let mount = hierarchy.parent(mount.child_of).unwrap_or_default().mul_transform(local);
            passenger.write(&hierarchy, pose_of(&mount) * seat);
        }
    }
}

impl Stage<'_, '_> {
    /// Puts a character where it is to be drawn.
    fn draw(&self, placed: &mut PlacedItem, is_frozen: bool) -> Option<()> {
        placed.take_edits(&self.hierarchy);
        let context = placed.character.host.body?.context;
        let world = self.worlds.of_context(context)?;
        let alpha =
            if is_frozen { 1.0 } else { self.worlds.clocks.alpha(context, &self.fixed_time) };
        let deck = DeckPoses::find(&placed.character, &world, &self.hierarchy);
        let Character { controller, host } = &mut *placed.character;
        let controller = controller.kernel();
        host.placement.alpha = alpha;
        if let Some(smoothing) = host.placement.smoothing {
            let pose = smoothing.apply(controller.pose_in_tick(alpha), alpha);
            placed.write(&self.hierarchy, pose);
            return Some(());
        }
        let (lead, clock) = (&mut host.placement.lead, self.worlds.clocks.get(context)?);
        // In the air, the character goes on with the clock of the deck that it has left.
        let index = host.pace.followed().filter(|_| !is_frozen);
        let ahead = index.and_then(|index| clock.lead(index, alpha, &self.frame_time));
        if let Some((old, new)) = std::mem::replace(&mut host.placement.lead_time, ahead).zip(ahead)
        {
            *lead += controller.frame_velocity() * (new - old);
        }
        let pose = match &deck {
            Some(deck) => deck.carry(controller, alpha, lead),
            None => controller
                .blended_pose(|body| world.view().body(body), alpha)
                .append_translation(*lead),
        };
        placed.write(&self.hierarchy, pose);
        Some(())
    }
}

/// A character keeps the lead that a deck gave it until it is out of the air, so that a jump is
/// drawn straight up.
fn fade_lead(character: &mut Character, dt: f32) {
    let lead = character.host.placement.lead;
    if lead != Vec3::ZERO && character.snapshot().mode != Mode::Air {
        let slowest = SLOWEST_LEAD_DECAY * character.kernel().config().capsule_radius;
        let speed = (LEAD_DECAY * lead.length()).at_least(slowest);
        character.host.placement.lead = lead.move_towards(Vec3::ZERO, speed * dt);
    }
}

/// The poses of whatever carries a character.
struct DeckPoses {
    /// The poses that the physics gave it at both ends of the last tick.
    ticks: [Pose; 2],
    /// The pose that it is going to be drawn at.
    drawn: Pose,
}

impl DeckPoses {
    fn find(character: &Character, world: &CharacterWorld, hierarchy: &Hierarchy) -> Option<Self> {
        let (body, ticks) = character.kernel().carrier()?;
        let body = world.body_entity(lower(body))?;
        let drawn = pose_of(&hierarchy.global(body)?);
        let within_body = character.host.deck.within_body().and_then(|(collider, [start, end])| {
            let drawn = drawn * hierarchy.pose_within(body, collider)?;
            Some(Self { ticks: [ticks[0] * start, ticks[1] * end], drawn })
        });
        within_body.or(Some(Self { ticks, drawn }))
    }

    /// Returns the pose to draw a rider at, and notes the `lead` that this has over the physics.
    fn carry(&self, rider: &CharacterController, alpha: f32, lead: &mut Vec3) -> Pose {
        let (blended, config) = (rider.pose_in_tick(alpha), rider.config());
        let pose = self.on_drawn_deck(rider, blended, alpha);
        *lead = pose.translation - blended.translation;
        let speed = rider.snapshot().platform_velocity.length();
        if lead.length() <= config.capsule_radius + LONGEST_LEAD * speed {
            return pose;
        }
        let is_teleport = std::mem::take(lead).length() > config.platform.teleport_distance;
        if is_teleport && !config.platform.follow_teleport { blended } else { pose }
    }

    /// Blends the last tick in the deck's own frame, and puts the result on the drawn deck.
    fn on_drawn_deck(&self, rider: &CharacterController, blended: Pose, alpha: f32) -> Pose {
        let (Self { ticks, drawn }, offsets) = (self, rider.center_offsets());
        let [start, end] = [0, 1].map(|end| {
            let center = rider.pose_in_tick(end as f32).translation;
            ticks[end].inverse_transform_point(center - offsets[end])
        });
        let (base, offset) = (*drawn * start.lerp(end, alpha), offsets[0].lerp(offsets[1], alpha));
        let simulated = ticks[0].rotation.slerp(ticks[1].rotation, alpha);
        let turn = (drawn.rotation * simulated.inverse()).normalize();
        if rider.seat().is_some() {
            return Pose::from_parts(base + turn * offset, turn * blended.rotation);
        }
        let up = blended.rotation * Vec3A::Y;
        let facing = planar_direction(turn * blended.rotation * Vec3A::NEG_Z, up);
        let facing = facing.filter(|_| rider.config().platform.turn_with_platform && !IS_PLANAR);
        let rotation = facing.map_or(blended.rotation, |facing| look_rotation(facing, up));
        Pose::from_parts(base + offset, rotation)
    }
}
