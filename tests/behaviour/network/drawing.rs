//! Drawing other players, and smoothing a correction.

use testbed::session::client::Client;

use super::game::*;
use super::pair::*;
use crate::rig::*;

#[test]
fn another_player_s_feet_stay_on_the_deck() {
    for course in [turning_ship, rocking_ship] {
        for conditions in [ORDINARY, POOR] {
            let mut game = Game::new(Rules { course: Some(course), ..SHIP }, conditions, 5);
            game.run(20.0);
            for Client { log, .. } in &game.clients {
                assert!(log.foot_errors.len() > 150);
                near(log.largest_foot_error(), 0.0, 0.01);
            }
        }
    }
}

/// A walker on a deck that travels at 8 m/s, and a client that is sent every third state.
struct Watch {
    pair: Pair,
    other: Interpolation,
}

/// The watching client's deck is somewhere else altogether.
fn drawn_deck() -> Pose {
    Pose::new(v(50.0, 3.0, 0.0), Vector::Y)
}

impl Watch {
    fn new() -> Self {
        let mut pair = Pair::new(|rig| vec![rig.deck([plate(90.0)], steady(Vector::X * 8.0))]);
        pair.client.rig.go(Vector::Z, 5.0);
        Self {
            pair,
            other: Interpolation::new(CharacterConfig::default(), 1.0 / 60.0, 0.15).unwrap(),
        }
    }

    /// Plays a tick, and returns the drawn feet on the deck.
    fn frame(&mut self, is_heard: bool) -> Option<Vector> {
        self.pair.play();
        self.other.advance(1.0 / 60.0).unwrap();
        let state = self.pair.states.pop_back().unwrap();
        if is_heard && state.tick() % 3 == 1 {
            self.other.receive(&state);
        }
        let drawn = self.other.sample(|id| (id == 1).then(drawn_deck))?;
        Some(drawn_deck().inverse_transform_point(drawn.foot_position))
    }

    fn true_feet(&self) -> Vector {
        self.pair.server.rig.on(self.pair.server.body(1)) - Vector::Y * REACH
    }
}

#[test]
fn a_walker_is_drawn_the_delay_behind_and_rides_out_a_lost_state() {
    let mut watch = Watch::new();
    assert_eq!(watch.other.sample(|_| Some(drawn_deck())), None);
    for tick in 0..180 {
        let feet = watch.frame(tick % 30 != 15).unwrap();
        if tick > 60 {
            near_point(feet, watch.true_feet() - Vector::Z * 5.0 * 0.15, 1e-3);
        }
    }
    let drawn = watch.other.sample(|_| Some(drawn_deck())).unwrap();
    near_point(drawn.relative_velocity, drawn_deck().rotation * Vector::Z * 5.0, 1e-3);
    near_point(drawn.rotation * Vector::NEG_Z, drawn_deck().rotation * Vector::Z, 1e-3);
    near_point(drawn.position - drawn.foot_position, Vector::Y * STANDING, 1e-4);
    assert_eq!((drawn.mode, drawn.animation), (Mode::Ground, Animation::Run));
    assert_eq!(watch.other.sample(|_| None), None);
}

#[test]
fn a_player_whose_states_stop_stays_on_the_deck_and_then_catches_up() {
    let mut watch = Watch::new();
    (0..61).for_each(|_| _ = watch.frame(true));
    let last = watch.true_feet();
    near_point((0..120).filter_map(|_| watch.frame(false)).last().unwrap(), last, 1e-3);
    let feet = (0..15).filter_map(|_| watch.frame(true)).last().unwrap();
    near_point(feet, watch.true_feet() - Vector::Z * 5.0 * 0.15, 1e-3);
}

#[test]
fn a_walker_does_not_stutter_after_the_server_has_stalled() {
    let mut watch = Watch::new();
    (0..61).for_each(|_| _ = watch.frame(true));
    watch.other.advance(0.4).unwrap();
    let path: Vec<_> = (0..120).filter_map(|_| watch.frame(true)).skip(3).collect();
    for pair in path.windows(2) {
        near(pair[0].distance(pair[1]), 5.0 / 60.0, 0.06 * 5.0 / 60.0);
    }
}

#[test]
fn the_playback_keeps_its_delay_when_the_clocks_differ() {
    let mut watch = Watch::new();
    for tick in 0..600 {
        watch.other.advance(0.02 / 60.0).unwrap();
        let behind = watch.frame(true).unwrap().distance(watch.true_feet());
        assert!(tick < 60 || (behind - 5.0 * 0.15).abs() < 0.02, "{behind} at {tick}");
    }
}

#[test]
fn a_teleport_is_a_cut_and_a_stale_state_is_dropped() {
    let mut watch = Watch::new();
    watch.pair.client.rig.stop();
    watch.pair.play();
    let stale = watch.pair.states[0].clone();
    (0..30).for_each(|_| _ = watch.frame(true));
    let far = watch.pair.server.rig.snapshot().position + Vector::Z * 30.0;
    watch.pair.server.rig.teleport(far).unwrap();
    let path = (0..30).map(|_| {
        watch.other.receive(&stale);
        watch.frame(true).unwrap().z.round()
    });
    let mut path: Vec<_> = path.collect();
    path.dedup();
    assert_eq!(path, [0.0, 30.0]);
}

#[test]
fn a_smoothed_correction_starts_where_the_camera_was_and_halves_at_any_rate() {
    for (distance, hertz) in [(0.5, 30), (0.5, 240), (30.0, 60)] {
        let (mut pair, mut smoother) = (Pair::new(turning_deck), Smoother::new(0.1, 2.0).unwrap());
        pair.run(20);
        let moved = pair.server.rig.snapshot().position + Vector::Z * distance;
        pair.server.rig.teleport(moved).unwrap();
        pair.play();
        let (before, state) = (pair.client.rig.feet(), pair.states.pop_back().unwrap());
        smoother.add(pair.reconcile(&state).unwrap().unwrap());
        if distance > 2.0 {
            assert_eq!(smoother.offset(), Vector::ZERO);
            continue;
        }
        near_point(pair.client.rig.feet() + smoother.offset(), before, 1e-5);
        (0..hertz / 5).for_each(|_| smoother.advance(1.0 / hertz as f32).unwrap());
        near(smoother.offset().length(), distance / 4.0, 1e-3);
    }
}

#[test]
fn bad_times_are_errors() {
    let playback = |dt, delay| Interpolation::new(CharacterConfig::default(), dt, delay);
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(playback(bad, 0.1).is_err() && playback(0.1, bad).is_err());
        assert!(Smoother::new(bad, 1.0).is_err() && Smoother::new(1.0, bad).is_err());
        assert!(playback(0.1, 0.1).unwrap().advance(bad).is_err());
        assert!(Smoother::new(1.0, 1.0).unwrap().advance(bad).is_err());
    }
    assert!(playback(0.0, 0.1).is_err() && playback(0.1, 150.0).is_err());
}
