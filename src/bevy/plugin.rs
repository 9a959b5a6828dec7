//! The plugin, and the place of each of its systems in a frame.

use super::physics::plugin::systems::writeback_rigid_bodies;
use super::physics::plugin::{PhysicsSet, RapierTransformPropagateSet};
use bevy::app::{AnimationSystems, FixedMainScheduleOrder};
use bevy::ecs::schedule::{InternedScheduleLabel, NodeId};
use bevy::prelude::*;
use bevy::transform::systems::mark_dirty_trees;

use super::attachment::{self, ReferenceBody, Seat};
use super::character::Character;
use super::clock::{self, Clocks};
use super::easing::{self, Easings};
use super::event::CharacterEvent;
use super::kinematic::{self, KinematicBodies};
use super::timing::Timings;
use super::velocities::{self, Unpushed};
use super::{
    body, components, controls, drawing, mending, moving_ground, placing, publish, state, step,
    watching,
};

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

/// The plugin's system sets. Move platforms before `PhysicsSet::SyncBackend`, as without it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CharacterSystems {
    /// Moves the characters by their input, and writes their snapshots, contacts and events. It is
    /// in the physics' schedule, after `PhysicsSet::Writeback`. Steer before it, and read the
    /// result after it. A run condition on it pauses the characters.
    Step,
    /// Puts each character's `Transform` where it is to be drawn. It is in `PostUpdate`, after
    /// animations and before `TransformSystems::Propagate`. Move a camera between the two sets.
    Interpolate,
}

/// The places at which prediction joins in.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Hook {
    BeforeWorld,
    BeforeCharacters,
    AfterCharacters,
    BeforeEasing,
}

impl Plugin for CharacterPlugin {
    fn build(&self, app: &mut App) {
        components::register(app);
        app.register_type::<Character>().register_type::<Seat>().register_type::<ReferenceBody>();
        app.init_resource::<Clocks>().init_resource::<KinematicBodies>().init_resource::<Timings>();
        app.init_resource::<Unpushed>().add_message::<CharacterEvent>();

        let interpolate = CharacterSystems::Interpolate.after(CharacterSystems::Step);
        let interpolate = interpolate.after(AnimationSystems).before(TransformSystems::Propagate);
        // A game's `Update` then has a snapshot of a character that was spawned or moved since the last tick.
        let refresh = (controls::apply_config, placing::take_edits, publish::write_snapshots);
        let draw = (controls::apply_config, drawing::draw, drawing::draw_passengers);
        // The fixed schedules do not run while Bevy's own clock is stopped.
        let is_stopped = |time: Res<Time<Virtual>>| time.effective_speed() == 0.0;
        let latch = (controls::latch_input, controls::drop_paused_presses.run_if(is_stopped));
        app.configure_sets(PostUpdate, interpolate)
            .add_systems(PreUpdate, refresh.chain())
            .add_systems(PostUpdate, draw.chain().in_set(CharacterSystems::Interpolate))
            .add_systems(Last, latch.chain());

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
pub(super) fn physics_schedule(schedules: &Schedules) -> Option<InternedScheduleLabel> {
    let has_physics = |schedule: &&Schedule| {
        let graph = schedule.graph();
        let set = graph.system_sets.get_key(PhysicsSet::StepSimulation.intern());
        set.is_some_and(|set| graph.hierarchy().neighbors(NodeId::Set(set)).next().is_some())
    };
    schedules.iter().map(|(_, schedule)| schedule).find(has_physics).map(Schedule::label)
}

/// Wraps the physics' three sets in the characters' tick.
fn add_tick(schedule: &mut Schedule) {
    let prepare = (
        controls::apply_config,
        body::describe_bodies,
        body::rebuild_loose_colliders,
        moving_ground::make_kinematic,
        placing::place_at_targets,
        // Without this, the physics may not see that a platform with a parent or children has moved.
        mark_dirty_trees,
    );
    let adopt = (
        controls::apply_groups,
        body::adopt_bodies,
        moving_ground::attach_colliders,
        (mending::unmirror_shapes, mending::forget_shifted_contacts).chain(),
        state::restore,
        kinematic::record.after(Hook::BeforeWorld),
    );
    let step = (
        (clock::read_clocks, kinematic::restore_velocities, kinematic::time_bodies).chain(),
        (controls::apply_config, placing::take_edits, controls::latch_input).chain(),
        (attachment::apply_seats, attachment::apply_reference_bodies).chain(),
        (step::read_worlds, velocities::note, step::write_worlds, velocities::pass_on).chain(),
        (placing::place_at_ticks, state::publish).chain(),
        (publish::write_snapshots, watching::watch_decks, publish::send_events).chain(),
    );
    let pause = (clock::pause_unread_clocks, controls::drop_paused_presses);
    schedule.configure_sets((
        // An animation that ran in the middle of the physics would be overwritten.
        PhysicsSet::SyncBackend.after(AnimationSystems),
        CharacterSystems::Step.after(PhysicsSet::Writeback).before(TransformSystems::Propagate),
        Hook::BeforeWorld.after(state::restore),
        (Hook::BeforeCharacters, Hook::AfterCharacters).in_set(CharacterSystems::Step),
        Hook::BeforeCharacters.after(attachment::apply_reference_bodies).before(step::read_worlds),
        Hook::AfterCharacters.after(velocities::pass_on).before(publish::write_snapshots),
    ));
    schedule.add_systems((
        prepare.chain().in_set(PhysicsSet::SyncBackend).before(RapierTransformPropagateSet),
        adopt.chain().after(PhysicsSet::SyncBackend).before(PhysicsSet::StepSimulation),
        clock::note_run.in_set(PhysicsSet::StepSimulation),
        kinematic::restore_transforms.in_set(PhysicsSet::Writeback).after(writeback_rigid_bodies),
        step.chain().in_set(CharacterSystems::Step),
        pause.chain().after(CharacterSystems::Step).before(CharacterSystems::Interpolate),
    ));
}

/// Keeps every `Transform` true during a frame's fixed ticks, and blends it after them.
fn add_interpolation(schedules: &mut Schedules, body_interpolation: bool) {
    use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop, FixedMainLoop};
    let before =
        (easing::restore, controls::apply_config, placing::take_edits, placing::place_at_ticks)
            .chain();
    let after = (easing::ease, drawing::draw_after_ticks, drawing::draw_passengers).chain();
    let drawn = Hook::BeforeEasing.after(FixedMainLoop).before(easing::ease);
    schedules.entry(RunFixedMainLoop).configure_sets(drawn).add_systems((
        before.after(BeforeFixedMainLoop).before(FixedMainLoop),
        after.after(FixedMainLoop).before(AfterFixedMainLoop),
    ));
    if body_interpolation {
        schedules
            .add_systems(FixedFirst, easing::begin_tick)
            .add_systems(FixedLast, easing::end_tick);
    }
}
