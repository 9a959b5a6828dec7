//! Made-up ticks that are wrong in one way each, beside right ones. The safety judge is shared with
//! the tour, and is tested in `tests/tools`.

use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Mode, MovementInput, Snapshot};

use crate::arena::Arena;
use crate::energy::Ledger;
use crate::holds::Holds;
use crate::overlaps::{self, Step};
use crate::progress::Progress;
use crate::twins::{Likeness, Twin, Twins, Walk};
use crate::way_back::{Trail, WayBack};
use testbed::judge::facets::Terrain;

const DT: f32 = 1.0 / 60.0;
/// The height of a default character's centre over a floor.
const STANDING: f32 = 0.92;

fn block(low: [f32; 3], high: [f32; 3]) -> ColliderBuilder {
    let (low, high) = (Vector::from(low), Vector::from(high));
    let half = 0.5 * (high - low);
    ColliderBuilder::cuboid(half.x, half.y, half.z).translation(low + half)
}

fn wall_at(x: f32) -> ColliderBuilder {
    block([x, 0.0, -9.0], [x + 1.0, 5.0, 9.0])
}

/// Returns a floor with these `colliders` on it.
fn arena(colliders: impl IntoIterator<Item = ColliderBuilder>) -> Arena {
    let mut arena = Arena::default();
    for collider in colliders.into_iter().chain([block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])]) {
        arena.world.colliders.insert(collider);
    }
    arena.world.step();
    arena
}

fn character() -> CharacterController {
    CharacterController::new(CharacterConfig::default(), Vector::Y * STANDING).unwrap()
}

/// Returns the snapshot of a character that stands still on the floor at `x`.
fn standing_at(x: f32) -> Snapshot {
    let mut character = character();
    arena([]).step_character(&mut character).unwrap();
    let mut snapshot = character.snapshot();
    snapshot.position.x = x;
    snapshot
}

#[track_caller]
fn assert_fails(verdict: Option<String>, words: &str) {
    assert!(verdict.as_ref().is_some_and(|what| what.contains(words)), "{verdict:?}");
}

/// Judges the last of some `ticks` that each go from the origin to `now`, though 0.1 m is asked for.
fn progress(arena: &Arena, stops_at_ledges: bool, now: Snapshot, ticks: usize) -> Option<String> {
    let terrain = Terrain::new(arena.world.colliders.iter().map(|(_, collider)| collider), 0.3);
    let (mut judge, mut config) = (Progress::new(1e-3), CharacterConfig::default());
    config.movement.stop_at_ledges = stops_at_ledges;
    let mut judge = || judge.judge(&terrain, &config, [&standing_at(0.0), &now], Vector::X * 0.1);
    (0..ticks).fold(None, |_, _| judge())
}

#[test]
fn a_snag_or_a_lurch_fails_on_a_floor_and_at_a_step_but_not_at_a_wall() {
    for open in [arena([]), arena([block([0.33, 0.0, -9.0], [9.0, 0.25, 9.0])])] {
        assert_eq!(progress(&open, false, standing_at(0.1), 1), None);
        assert_fails(progress(&open, false, standing_at(0.04), 1), "snagged");
        assert_fails(progress(&open, false, standing_at(0.12), 1), "lurched");
    }
    assert_eq!(progress(&arena([wall_at(0.33)]), false, standing_at(0.01), 9), None);
}

#[test]
fn being_held_back_by_nothing_fails_on_the_fifth_tick() {
    assert_fails(progress(&arena([]), false, standing_at(0.0), 4), "snagged");
    assert_fails(progress(&arena([]), false, standing_at(0.0), 5), "held back");
}

#[test]
fn leaving_the_ground_fails_on_a_floor_and_at_a_guarded_ledge() {
    let (mut flying, mut ledge) = (standing_at(0.1), Arena::default());
    flying.is_on_ground = false;
    assert_fails(progress(&arena([]), false, flying, 1), "left the ground");
    ledge.world.colliders.insert(block([-9.0, -1.0, -9.0], [-0.15, 0.0, 9.0]));
    assert_eq!(progress(&ledge, false, flying, 1), None);
    assert_fails(progress(&ledge, true, flying, 1), "ledge");
}

#[test]
fn a_move_along_a_locked_axis_fails() {
    let terrain = Terrain::new(arena([]).world.colliders.iter().map(|(_, collider)| collider), 0.3);
    let verdict = |locked_axis| {
        let (mut config, ticks) = (CharacterConfig::default(), [0.0, 0.1].map(standing_at));
        config.movement.locked_axis = Some(locked_axis);
        Progress::new(1e-3).judge(&terrain, &config, ticks.each_ref(), Vector::X * 0.1)
    };
    assert_eq!(verdict(Vector::Z), None);
    assert_fails(verdict(Vector::X), "locked axis");
}

/// Compares a walk at a step of this `height` with each twin, whose step is of the `other` height.
fn twins(height: f32, other: f32) -> [Likeness; 3] {
    let [mut twins, others] = [height, other].map(|height| {
        Twins::of(&arena([block([0.4, 0.0, -9.0], [9.0, height, 9.0])]), Vector::ZERO).unwrap()
    });
    (twins.mirrored, twins.recut) = (others.mirrored, others.recut);
    let (config, start) = (CharacterConfig::default(), Vector::Y * STANDING);
    let first = Walk { config, start, velocity: Vector::X * 2.0, dt: DT };
    let mut paced = Walk { velocity: Vector::X * 0.5, dt: 0.5 * DT, ..first.clone() };
    paced.config.step_height += height - other;
    [(Twin::Mirrored, &first), (Twin::Recut, &first), (Twin::Paced, &paced)]
        .map(|(twin, second)| twins.compare(&first, second, twin).unwrap())
}

#[test]
fn twins_that_end_apart_fail_unless_a_limit_is_within_a_hair() {
    assert_eq!(twins(0.25, 0.25), [Likeness::Same; 3]);
    assert_eq!(twins(0.299, 0.32), [Likeness::Tie; 3]);
    // One walks its whole 0.75 m, and the other stops a padded radius before the step.
    for likeness in twins(0.25, 0.4) {
        assert!(
            matches!(likeness, Likeness::Apart(by) if (by - 0.67).abs() < 0.01),
            "{likeness:?}"
        );
    }
}

#[test]
fn a_hold_that_does_not_end_fails() {
    assert_eq!(Holds::default().judge(Mode::Ladder, true, DT), None);
    assert_fails(Holds::default().judge(Mode::Ladder, false, DT), "Ladder");
    let mut holds = Holds::default();
    assert_eq!(holds.judge(Mode::LedgeClimb, false, 2.0), None);
    assert_fails(holds.judge(Mode::LedgeClimb, false, 2.0), "LedgeClimb");
}

/// Walks up to a wall, adds these `colliders` once there, and returns the judge's first verdict.
fn way_back(colliders: &[ColliderBuilder]) -> Option<WayBack> {
    let (mut arena, mut character, mut trail) = (arena([wall_at(1.32)]), character(), Trail::new());
    character.set_movement(MovementInput::default().with_velocity(Vector::X * 3.0));
    (0..120).find_map(|tick| {
        for collider in colliders.iter().filter(|_| tick == 25) {
            arena.world.colliders.insert(collider.clone());
        }
        arena.world.step();
        arena.step_character(&mut character).unwrap();
        trail.way_back(&character, &mut arena, DT).unwrap()
    })
}

#[test]
fn a_character_that_is_walled_in_has_no_way_back() {
    let sides = [-1.35, 0.35].map(|z| block([-9.0, 0.0, z], [9.0, 5.0, z + 1.0]));
    assert!(way_back(&sides) == Some(WayBack::Walking));
    assert!(way_back(&[wall_at(-0.35)]) == Some(WayBack::Elsewhere));
    assert!(way_back(&[&sides[..], &[wall_at(-0.35)]].concat()) == Some(WayBack::None));
}

/// Returns the tick of a character that goes along X, while a body at `body_speed` is near it.
fn step([from, to]: [f32; 2], body_speed: f32) -> Step {
    Step {
        seen: standing_at(from),
        before: standing_at(from),
        now: standing_at(to),
        radius: 0.3,
        skin: 0.02,
        is_idle: false,
        body_speed,
        is_displaced: false,
        stands_on_heads: false,
        body: Some(RigidBodyHandle::invalid()),
    }
}

#[test]
fn an_overlap_that_grows_fails_unless_a_body_could_have_forced_it() {
    let judge = |mover| overlaps::judge(&[step([0.0, 0.0], 0.0), mover], DT, 1e-3);
    assert_eq!(judge(step([0.7, 0.6], 0.0)), None);
    assert_eq!(judge(step([0.5, 0.55], 0.0)), None);
    assert_fails(judge(step([0.6, 0.59], 0.0)), "grows");
    assert_eq!(judge(step([0.6, 0.55], 3.0)), None);
    assert_fails(judge(step([0.6, 0.55], 0.3)), "grows");
}

#[test]
fn a_third_character_forces_an_overlap_only_from_where_it_was_last_seen() {
    let judge = |seen| {
        let third = Step { seen: standing_at(seen), ..step([9.0, 9.0], 0.0) };
        overlaps::judge(&[step([0.0, 0.0], 0.0), step([0.6, 0.55], 0.0), third], DT, 1e-3)
    };
    assert_eq!(judge(1.1), None);
    assert_fails(judge(9.0), "grows");
}

#[test]
fn a_calm_character_fails_if_it_overlaps_or_is_shoved() {
    let judge = |own, other| {
        overlaps::judge_calm(&[Step { is_idle: true, ..step(own, 0.0) }, step(other, 0.0)], 0, 1e-3)
    };
    assert_eq!(judge([0.0, 0.0], [0.7, 0.61]), None);
    assert_fails(judge([0.0, 0.0], [0.59, 0.59]), "overlap");
    assert_fails(judge([0.0, -0.01], [0.61, 0.6]), "shoved");
}

#[test]
fn energy_that_lasts_above_an_earlier_peak_is_counted_as_made() {
    let made = |energies: &[f64]| {
        let mut ledger = Ledger::new();
        energies.iter().fold(0.0, |most, &energy| ledger.enter(energy, 0.4).max(most))
    };
    assert_eq!(made(&[9.0, 8.0, 9.0, 7.0, 8.0, 6.0]), 0.0);
    assert_eq!(made(&[9.0, 9.0, 9.0, 20.0, 20.0, 9.0]), 0.0);
    assert_eq!(made(&[9.0, 11.0, 11.0, 11.0]), 2.0);
    assert_eq!(made(&[9.0, 9.0, 9.0, 4.0, 4.0, 4.0, 7.0, 7.0, 7.0]), 3.0);
}
