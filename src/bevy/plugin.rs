//! The plugin, and the place of each of its systems in a frame.

use bevy::app::{AnimationSystems, FixedMainScheduleOrder};
use bevy::ecs::schedule::{InternedScheduleLabel, NodeId};
use bevy::prelude::*;
use bevy::transform::systems::mark_dirty_trees;
use bevy_rapier3d::plugin::{PhysicsSet, RapierTransformPropagateSet};

use super::attachment::{self, ReferenceBody, Seat};
use super::character::Character;
use super::clock::{self, Clocks};
use super::easing::{self, Easings};
use super::event::CharacterEvent;
use super::kinematic::{self, KinematicBodies};
use super::warnings::Warnings;
use super::{body, components, controls, drawing, publish, step};

/// Steps and draws every [`Character`].
///
/// Add it beside `RapierPhysicsPlugin`, in either order. As the app starts, it finds the schedule
/// that the physics runs in, and steps the characters there.
#[derive(Clone, Debug)]
pub struct CharacterPlugin {
    body_interpolation: bool,
}

impl Default for CharacterPlugin {
    fn default() -> Self {
        Self { body_interpolation: true }
    }
}

impl CharacterPlugin {
    /// Says whether kinematic and dynamic bodies are drawn between ticks, as characters are, when
    /// the physics runs in a fixed schedule. Turn it off if another plugin does that. A rider stays
    /// on its deck either way. Default: `true`.
    #[must_use]
    pub fn with_body_interpolation(self, body_interpolation: bool) -> Self {
        Self { body_interpolation }
    }
}

/// The plugin's system sets. The first two are in the schedule that the physics runs in.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CharacterSystems {
    /// Takes in the game's changes to a character's config and `Transform`. It comes before
    /// `PhysicsSet::SyncBackend`. Move platforms and teleport characters before it.
    Prepare,
    /// Moves the characters by their input, and writes their snapshots, contacts and events. It
    /// comes after `PhysicsSet::Writeback`. Steer before it, and read the result after it.
    Step,
    /// Puts each character's `Transform` where it is to be drawn. It is in `PostUpdate`, after
    /// animations and before `TransformSystems::Propagate`. Move a camera between the two sets.
    Interpolate,
}

impl Plugin for CharacterPlugin {
    fn build(&self, app: &mut App) {
        components::register(app);
        app.register_type::<Character>().register_type::<Seat>().register_type::<ReferenceBody>();
        app.init_resource::<Clocks>().init_resource::<KinematicBodies>();
        app.init_resource::<Warnings>().add_message::<CharacterEvent>();

        let interpolate = CharacterSystems::Interpolate.after(CharacterSystems::Step);
        let interpolate = interpolate.after(AnimationSystems).before(TransformSystems::Propagate);
        app.configure_sets(PostUpdate, interpolate)
            .add_systems(PostUpdate, drawing::draw.in_set(CharacterSystems::Interpolate))
            .add_systems(Last, controls::latch_input);

        let plugin = self.clone();
        app.add_systems(PreStartup, move |world: &mut World| plugin.join_physics(world));
    }
}

impl CharacterPlugin {
    fn join_physics(&self, world: &mut World) {
        let Some(label) = physics_schedule(world.resource::<Schedules>()) else {
            log::error!("No character will move, because the app has no RapierPhysicsPlugin.");
            return;
        };
        let order = world.get_resource::<FixedMainScheduleOrder>();
        let is_fixed = order.is_some_and(|order| order.labels.contains(&label));
        world.resource_mut::<Clocks>().is_fixed = is_fixed;
        world.init_resource::<Easings>();
        let mut schedules = world.resource_mut::<Schedules>();
        add_tick(schedules.entry(label));
        if is_fixed {
            add_interpolation(&mut schedules, self.body_interpolation);
        }
    }
}

/// Finds the schedule in which `PhysicsSet::StepSimulation` has systems. A game may order its own
/// against that set in others.
fn physics_schedule(schedules: &Schedules) -> Option<InternedScheduleLabel> {
    let has_physics = |schedule: &&Schedule| {
        let graph = schedule.graph();
        let set = graph.system_sets.get_key(PhysicsSet::StepSimulation.intern());
        set.is_some_and(|set| graph.hierarchy().neighbors(NodeId::Set(set)).next().is_some())
    };
    schedules.iter().map(|(_, schedule)| schedule).find(has_physics).map(Schedule::label)
}

/// Wraps the physics' three sets in the characters' tick.
fn add_tick(schedule: &mut Schedule) {
    let prepare = (controls::apply_config, body::describe_bodies, drawing::place_at_targets);
    let before_simulation = (controls::apply_groups, body::adopt_bodies, kinematic::record);
    let step = (
        clock::read_clocks,
        kinematic::restore_velocities,
        kinematic::restore_transforms,
        controls::latch_input,
        attachment::apply_seats,
        attachment::apply_reference_bodies,
        step::read_worlds,
        step::write_worlds,
        drawing::place_after_tick,
        publish::write_snapshots,
        publish::send_events,
    );
    schedule.configure_sets((
        CharacterSystems::Prepare.after(AnimationSystems).before(PhysicsSet::SyncBackend),
        CharacterSystems::Step.after(PhysicsSet::Writeback).before(TransformSystems::Propagate),
    ));
    schedule.add_systems((
        prepare.chain().in_set(CharacterSystems::Prepare),
        // Without this, the physics does not see that a platform with a parent or children has moved.
        mark_dirty_trees.in_set(PhysicsSet::SyncBackend).before(RapierTransformPropagateSet),
        before_simulation.chain().after(PhysicsSet::SyncBackend).before(PhysicsSet::StepSimulation),
        clock::note_run.in_set(PhysicsSet::StepSimulation),
        step.chain().in_set(CharacterSystems::Step),
    ));
}

/// Keeps every `Transform` true during a frame's fixed ticks, and blends it after them.
fn add_interpolation(schedules: &mut Schedules, body_interpolation: bool) {
    use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop, FixedMainLoop};
    let before = (easing::restore, drawing::place_before_ticks).chain();
    let after = (easing::ease, drawing::draw_after_ticks).chain();
    schedules.entry(RunFixedMainLoop).add_systems((
        before.after(BeforeFixedMainLoop).before(FixedMainLoop),
        after.after(FixedMainLoop).before(AfterFixedMainLoop),
    ));
    if body_interpolation {
        schedules
            .add_systems(FixedFirst, easing::begin_tick)
            .add_systems(FixedLast, easing::end_tick);
    }
}
