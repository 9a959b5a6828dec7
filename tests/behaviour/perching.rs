//! Landing a flyer on a moving support.

use sealegs::perch::*;

use crate::rig::*;

const SLOT: Vector = Vector::new(1.5, 0.3, -1.0);

/// Where a flyer starts from its slot, and how it moves then.
const STARTS: [(Vector, Vector); 3] = [
    (Vector::new(0.0, 6.0, 8.0), Vector::ZERO),
    (Vector::new(-10.0, 0.5, 0.0), Vector::new(7.0, 0.0, 0.0)),
    (Vector::new(8.0, 6.0, 0.0), Vector::new(5.0, 2.0, -5.0)),
];

fn contact() -> Pose {
    Pose::new(SLOT, Vector::Y * 2.0)
}

/// A deck that rocks, turns and travels, inside the default limits.
fn gentle(t: f32) -> Pose {
    let rocking = v(0.12 * (1.3 * t).sin(), 0.0, 0.1 * (1.7 * t).sin());
    at(0.6 * t, 0.3 * (1.5 * t).sin(), 0.0) * disc(0.25)(t) * Pose::rotation(rocking)
}

fn wild(t: f32) -> Pose {
    at(30.0 * (0.5 * t).sin(), 0.0, 0.0) * Pose::rotation(v(0.6 * (3.0 * t).sin(), t, 0.0))
}

/// The slot's true velocity and acceleration, by central differences.
fn true_motion(path: impl Fn(f32) -> Pose, t: f32) -> (Vector, Vector) {
    let [before, now, after] = [-0.03, 0.0, 0.03].map(|offset| path(t + offset) * SLOT);
    ((after - before) / 0.06, (after + before - 2.0 * now) / 0.0009)
}

/// A spot on a real kinematic body, and a flyer.
struct Aviary {
    rig: Rig,
    deck: RigidBodyHandle,
    spot: PerchSpot,
    flyer: Percher,
}

impl Aviary {
    fn new(hertz: f32, path: impl Fn(f32) -> Pose + 'static) -> Self {
        let mut rig = Rig::new([900.0, 0.0, 0.0]).rate(hertz);
        let deck = rig.deck([plate(3.0)], path);
        let spot = PerchSpot::on_body(deck, [contact()]).unwrap();
        let mut aviary =
            Self { rig, deck, spot, flyer: Percher::new(PerchProfile::default()).unwrap() };
        (0..(0.3 * hertz) as usize).for_each(|_| aviary.tick().unwrap());
        aviary
    }

    /// Steps everything, and checks that the flyer keeps to its own limits until it sits.
    fn tick(&mut self) -> Result<(), PerchError> {
        let (before, was, dt) = (self.flyer.flight(), self.flyer.phase(), self.rig.dt);
        self.rig.tick();
        self.spot.sample(&self.rig.world, dt)?;
        let outcome = self.flyer.step(&mut self.spot, dt);
        if matches!(was, Phase::Approach | Phase::AbortRecovery) {
            let now = self.flyer.flight();
            let rounding = 4.0 * f32::EPSILON * now.position.length() + 2.0 * dt * dt;
            assert!(
                now.velocity.length() <= 8.001
                    && now.velocity.distance(before.velocity) <= 12.001 * dt
            );
            near_point(
                now.position - before.position,
                (now.velocity + before.velocity) * 0.5 * dt,
                rounding,
            );
            assert!(now.rotation.angle_between(before.rotation) <= 6.0 * dt + 2e-3);
        }
        outcome
    }

    fn request(&mut self, offset: Vector, velocity: Vector) -> Result<usize, PerchError> {
        let start = self.slot_pose().translation + offset;
        self.flyer.request_landing(&mut self.spot, Flight::new(start).with_velocity(velocity))
    }

    fn approach(&mut self) {
        self.request(v(0.0, 6.0, 8.0), Vector::ZERO).unwrap();
    }

    fn until(&mut self, phase: Phase) -> Flight {
        let end = self.rig.time + 12.0;
        while self.flyer.phase() != phase {
            self.tick().unwrap();
            assert!(self.rig.time < end, "still in {:?}", self.flyer.phase());
        }
        self.flyer.flight()
    }

    /// Ticks until an abort, and sees the recovery through.
    fn abort(&mut self) -> PerchError {
        let error = (0..120).find_map(|_| self.tick().err()).expect("no abort");
        assert_eq!((self.flyer.phase(), self.spot.is_occupied(0)), (Phase::AbortRecovery, false));
        self.until(Phase::FreeFlight);
        error
    }

    fn slot_pose(&self) -> Pose {
        *self.rig.world.bodies[self.deck].position() * contact()
    }
}

#[test]
fn a_spot_measures_the_true_peaks_at_any_rate() {
    for hertz in RATES {
        let path = |t: f32| {
            at(0.8 * (1.8 * t).sin(), 0.0, 0.0) * Pose::rotation(Vector::Z * 0.2 * (2.0 * t).sin())
        };
        let mut aviary = Aviary::new(hertz, path);
        let (mut measured, mut truth) = (Vector::ZERO, v(0.0, 0.4, 0.0));
        while aviary.rig.time < 12.0 {
            aviary.tick().unwrap();
            let (now, (velocity, acceleration)) =
                (aviary.spot.motion(0).unwrap(), true_motion(path, aviary.rig.time as f32));
            measured = measured.max(v(
                now.linear_velocity.length(),
                now.angular_velocity.length(),
                now.linear_acceleration.length(),
            ));
            truth = truth.max(v(velocity.length(), 0.0, acceleration.length()));
        }
        assert!((measured / truth - 1.0).abs().max_element() < 0.02, "{measured} against {truth}");
    }
}

#[test]
fn a_still_support_reports_exact_zeros() {
    let mut aviary = Aviary::new(60.0, |t| at(1000.0, 0.0, 0.0) * gentle(t.min(1.0)));
    (0..45).for_each(|_| aviary.tick().unwrap());
    let still = aviary.spot.motion(0).unwrap();
    assert_eq!(
        [still.linear_velocity, still.angular_velocity, still.linear_acceleration],
        [Vector::ZERO; 3]
    );
}

#[test]
fn lands_softly_on_a_rocking_deck_near_or_far_from_the_origin() {
    for (hertz, far) in RATES.into_iter().flat_map(|hertz| [(hertz, 0.0), (hertz, 1000.0)]) {
        for (offset, velocity) in STARTS {
            println!("{hertz} Hz, {far} m out, from {offset}");
            let mut aviary = Aviary::new(hertz, move |t| at(far, 0.0, far) * gentle(t));
            aviary.request(offset, velocity).unwrap();
            let arrival = aviary.until(Phase::Touchdown);
            near_point(arrival.position, aviary.slot_pose().translation, 1e-3);
            near_point(arrival.velocity, true_motion(gentle, aviary.rig.time as f32).0, 0.05);
            assert!(aviary.rig.time < 8.0);
            aviary.until(Phase::Perched);
        }
    }
}

#[test]
fn perches_5_to_20_km_out_at_60_to_240_hz() {
    let still: fn(f32) -> Pose = |_| Pose::IDENTITY;
    let paths = [still, |t| steady(v(1.3, 0.0, 0.7))(t), |t| steady(Vector::Z * 0.05)(t), gentle];
    for hertz in [60.0, 120.0, 144.0, 240.0] {
        for far in [5e3, 8.2e3, 1e4, 1.65e4, 2e4] {
            for (index, path) in paths.into_iter().enumerate() {
                for (offset, velocity) in STARTS {
                    println!("{hertz} Hz, {far} m out, path {index}, from {offset}");
                    let mut aviary = Aviary::new(hertz, move |t| at(far, 0.0, -far) * path(t));
                    aviary.request(offset, velocity).unwrap();
                    let (arrival, time) = (aviary.until(Phase::Touchdown), aviary.rig.time as f32);
                    // A coordinate's last bit, over the 0.04 s in which a spot filters it.
                    let unknowable = f32::EPSILON * far / 0.04;
                    near_point(arrival.velocity, true_motion(path, time).0, 0.05 + unknowable);
                    assert!(time < 8.0);
                    let perched = aviary.until(Phase::Perched).position;
                    near_point(perched, aviary.slot_pose().translation, 2.0 * f32::EPSILON * far);
                }
            }
        }
    }
}

#[test]
fn a_support_over_a_limit_is_refused_or_aborts_the_approach() {
    type Path = fn(f32) -> Pose;
    let cases: [(Quantity, f32, Path); 3] = [
        (Quantity::LinearSpeed, 2.0, |t| at(1.4 * t * t.min(1.0), 0.0, 0.0)),
        (Quantity::AngularSpeed, 30_f32.to_radians(), |t| disc(0.35 * t)(t)),
        (Quantity::Acceleration, 3.0, |t| at(0.0, 0.05 * (1.0 - (10.0 * t).cos()), 0.0)),
    ];
    for (expected, expected_limit, path) in cases {
        let mut aviary = Aviary::new(60.0, move |t| path((t - 0.5).max(0.0)));
        aviary.approach();
        let aborted = aviary.abort();
        let PerchError::TargetMotionExceeded { quantity, value, limit, .. } = aborted else {
            panic!("{aborted}")
        };
        assert_eq!((quantity, limit), (expected, expected_limit));
        assert!(value > limit && value < 1.3 * limit);
    }
    let mut aviary = Aviary::new(60.0, steady(Vector::X * 2.1));
    let refusal = aviary.request(Vector::Y, Vector::ZERO).unwrap_err();
    assert!(matches!(
        refusal,
        PerchError::TargetMotionExceeded { quantity: Quantity::LinearSpeed, .. }
    ));
    assert_eq!((aviary.flyer.phase(), aviary.spot.is_occupied(0)), (Phase::FreeFlight, false));
}

#[test]
fn a_teleport_aborts_the_approach_on_that_tick() {
    let about_slot = Pose::from_translation(SLOT) * disc(0.54)(1.0) * Pose::from_translation(-SLOT);
    for jump in [at(0.51, 0.0, 0.0), about_slot] {
        let mut aviary = Aviary::new(60.0, move |t| if t < 1.01 { Pose::IDENTITY } else { jump });
        aviary.approach();
        (0..42).for_each(|_| aviary.tick().unwrap());
        assert!(matches!(aviary.tick(), Err(PerchError::TargetTeleported { .. })));
        assert_eq!(aviary.flyer.phase(), Phase::AbortRecovery);
        assert!(aviary.until(Phase::FreeFlight).velocity.y > -0.5);
    }
}

#[test]
fn a_removed_support_aborts_in_any_phase() {
    for phase in [Phase::Approach, Phase::Touchdown, Phase::Perched] {
        let mut aviary = Aviary::new(60.0, gentle);
        aviary.approach();
        aviary.until(phase);
        aviary.rig.world.remove_body(aviary.deck);
        assert_eq!(
            (aviary.tick(), aviary.flyer.phase()),
            (Err(PerchError::TargetLost), Phase::AbortRecovery)
        );
    }
}

#[test]
fn only_a_uniform_positive_steady_scale_is_supported() {
    for (scale, is_supported) in [
        (v(1.0, 2.0, 1.0), false),
        (Vector::NEG_ONE, false),
        (Vector::NAN, false),
        (Vector::splat(2.0), true),
    ] {
        let mut aviary = Aviary::new(60.0, |_| Pose::IDENTITY);
        aviary.approach();
        aviary.spot.set_scale(scale);
        assert!(matches!(aviary.abort(), PerchError::UnsupportedScale { .. }));
        match aviary.request(Vector::Y, Vector::ZERO) {
            Ok(_) if is_supported => {
                near_point(aviary.until(Phase::Perched).position, SLOT * scale, 1e-5)
            }
            other => {
                assert!(!is_supported && matches!(other, Err(PerchError::UnsupportedScale { .. })))
            }
        }
    }
}

#[test]
fn stays_locked_far_past_the_limits_and_leaves_with_the_slot_s_velocity() {
    for hertz in RATES {
        let path = |t: f32| wild((t - 6.0).max(0.0));
        let mut aviary = Aviary::new(hertz, path);
        aviary.approach();
        aviary.until(Phase::Perched);
        while aviary.rig.time < 66.0 {
            aviary.tick().unwrap();
            let (flyer, slot) = (aviary.flyer.flight(), aviary.slot_pose());
            near_point(flyer.position, slot.translation, 1e-4);
            assert!(
                (flyer.rotation * slot.rotation.inverse()).xyz().length() < 0.005_f32.to_radians()
            );
        }
        let launch = v(0.0, 3.0, -2.0);
        let expected = launch + true_motion(path, aviary.rig.time as f32).0;
        aviary.flyer.take_off(&mut aviary.spot, launch).unwrap();
        assert_eq!(aviary.flyer.phase(), Phase::TakingOff);
        near_point(aviary.until(Phase::FreeFlight).velocity, expected, 0.01 * expected.length());
    }
}

#[test]
fn a_second_flyer_is_refused_until_the_first_leaves() {
    let mut aviary = Aviary::new(60.0, gentle);
    let mut second = aviary.flyer.clone();
    aviary.approach();
    for phase in [Phase::Approach, Phase::Perched] {
        aviary.until(phase);
        assert_eq!(
            second.request_landing(&mut aviary.spot, Flight::default()),
            Err(PerchError::SlotOccupied)
        );
    }
    aviary.flyer.take_off(&mut aviary.spot, Vector::Y).unwrap();
    assert_eq!(second.request_landing(&mut aviary.spot, Flight::default()), Ok(0));
    assert!(matches!(
        second.take_off(&mut aviary.spot, Vector::Y),
        Err(PerchError::WrongPhase { .. })
    ));
}

#[test]
fn a_restored_flyer_and_a_fed_spot_replay_exactly() {
    let mut spot = PerchSpot::fed([at(-9.0, 0.0, 0.0), contact()]).unwrap();
    let mut flyer = Percher::new(PerchProfile::default()).unwrap();
    let dt = 1.0 / 60.0;
    spot.feed(gentle(0.0), dt).unwrap();
    assert_eq!(flyer.request_landing(&mut spot, Flight::new([5.0, 5.0, 5.0])), Ok(1));
    for tick in 1..400 {
        let saved = serde_json::to_string(&(flyer.sync_state(), &spot)).unwrap();
        let (state, mut twin_spot): (PercherState, PerchSpot) =
            serde_json::from_str(&saved).unwrap();
        let mut twin = Percher::new(PerchProfile::default()).unwrap();
        twin.apply_sync_state(&state).unwrap();
        for (flyer, spot) in [(&mut flyer, &mut spot), (&mut twin, &mut twin_spot)] {
            spot.feed(gentle(tick as f32 * dt), dt).unwrap();
            flyer.step(spot, dt).unwrap();
        }
        assert_eq!((twin.sync_state(), &twin_spot), (flyer.sync_state(), &spot));
    }
    assert_eq!(flyer.phase(), Phase::Perched);
}

#[test]
fn a_gentle_flyer_arrives_despite_rounding_far_from_the_origin() {
    let mut aviary = Aviary::new(240.0, |t| at(1000.0, 0.0, 1000.0) * gentle(t));
    aviary.flyer = Percher::new(PerchProfile::default().with_max_acceleration(4.0)).unwrap();
    aviary.approach();
    near_point(aviary.until(Phase::Touchdown).position, aviary.slot_pose().translation, 1e-3);
}
