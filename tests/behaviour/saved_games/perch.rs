//! A flyer saved in each phase of a landing.

use sealegs::perch::{Flight, PerchProfile, PerchSpot, Percher, PercherState, Phase};
use serde::{Deserialize, Serialize};

use super::files::{assert_keeps, open};
use crate::rig::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct SavedPerch {
    profile: PerchProfile,
    state: PercherState,
    spot: PerchSpot,
}

const SLOT: Vector = Vector::new(1.5, 0.3, -1.0);
const LAUNCH: Vector = Vector::new(0.0, 3.0, 1.0);

/// A flyer, and a spot on a deck that travels and turns.
struct Landing {
    rig: Rig,
    deck: RigidBodyHandle,
    spot: PerchSpot,
    flyer: Percher,
}

impl Landing {
    /// Plays a landing until two ticks into `phase`, then swaps in the saved flyer and spot.
    fn restored(name: &str, phase: Phase) -> Self {
        let mut rig = Rig::new([900.0, 0.0, 0.0]);
        let deck = rig.deck([plate(3.0)], |t| at(0.6 * t, 0.0, 0.0) * disc(0.25)(t));
        let spot = PerchSpot::on_body(deck, [at(-9.0, 0.0, 0.0), Pose::from_translation(SLOT)]);
        let flyer = Percher::new(PerchProfile::default().with_max_speed(6.0)).unwrap();
        let mut landing = Self { rig, deck, spot: spot.unwrap(), flyer };
        landing.run(20);
        if phase != Phase::FreeFlight {
            landing.request();
            landing.run(30);
        }
        match phase {
            Phase::AbortRecovery => landing.flyer.abort(&mut landing.spot),
            Phase::TakingOff => {
                landing.until(Phase::Perched);
                landing.flyer.take_off(&mut landing.spot, LAUNCH).unwrap();
            }
            _ => landing.until(phase),
        }
        landing.run(2);

        let (saved, seen): (SavedPerch, _) = open(name);
        (landing.flyer, landing.spot) = (Percher::new(saved.profile).unwrap(), saved.spot);
        landing.flyer.apply_sync_state(&saved.state).unwrap();
        assert_eq!((landing.flyer.sync_state(), landing.flyer.phase()), (saved.state, phase));
        assert_keeps(&seen, &(landing.flyer.flight(), landing.spot.motion(1)));
        landing
    }

    fn request(&mut self) {
        assert_eq!(self.flyer.request_landing(&mut self.spot, Flight::new([2.0, 6.0, 8.0])), Ok(1));
    }

    fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.rig.tick();
            self.spot.sample(&self.rig.world, self.rig.dt).unwrap();
            self.flyer.step(&mut self.spot, self.rig.dt).unwrap();
        }
    }

    fn until(&mut self, phase: Phase) {
        let end = self.rig.time + 12.0;
        while self.flyer.phase() != phase {
            self.run(1);
            assert!(self.rig.time < end, "still in {:?}", self.flyer.phase());
        }
    }

    fn ends_on_the_slot(&mut self) {
        self.until(Phase::Perched);
        self.run(60);
        let slot = *self.rig.world.bodies[self.deck].position() * SLOT;
        near_point(self.flyer.flight().position, slot, 1e-4);
        assert_eq!([0, 1].map(|slot| self.spot.is_occupied(slot)), [false, true]);
    }
}

#[test]
fn a_flyer_that_holds_a_slot_ends_on_it() {
    Landing::restored("perch-approach", Phase::Approach).ends_on_the_slot();
    Landing::restored("perch-touchdown", Phase::Touchdown).ends_on_the_slot();
    Landing::restored("perch-perched", Phase::Perched).ends_on_the_slot();
}

#[test]
fn a_flyer_in_free_flight_can_land_at_once() {
    let mut landing = Landing::restored("perch-free-flight", Phase::FreeFlight);
    landing.request();
    landing.ends_on_the_slot();
}

#[test]
fn a_flyer_that_takes_off_keeps_its_exit_velocity() {
    let mut landing = Landing::restored("perch-taking-off", Phase::TakingOff);
    let start = landing.flyer.flight();
    landing.run(6);
    near_point(landing.flyer.flight().position - start.position, start.velocity * 0.1, 1e-4);
    landing.until(Phase::FreeFlight);
    near(landing.flyer.flight().velocity.y, LAUNCH.y, 1e-3);
}

#[test]
fn a_flyer_that_aborted_veers_upward_and_can_land_again() {
    let mut landing = Landing::restored("perch-abort-recovery", Phase::AbortRecovery);
    let sinking = landing.flyer.flight().velocity.y;
    landing.until(Phase::FreeFlight);
    assert!(sinking < 0.0 && landing.flyer.flight().velocity.y > 0.0);
    landing.request();
    landing.ends_on_the_slot();
}

#[test]
fn a_damaged_spot_is_an_error_that_names_the_field() {
    use serde_json::{Value, json};
    let mut spot = PerchSpot::fed([Pose::IDENTITY]).unwrap();
    // A support that teleports across the world gives rates that are huge, but are no damage.
    [0.0, 0.0, 1e8].into_iter().for_each(|x| spot.feed(at(x, 0.0, 0.0), 1e-3).unwrap());
    let saved = serde_json::to_value(&spot).unwrap();
    assert_eq!(serde_json::from_value::<PerchSpot>(saved.clone()).unwrap(), spot);
    let damage: [(&str, Value, &str); 9] = [
        ("/values/slots", json!([]), "slots"),
        ("/values/slots/0/contact/rotation", json!([0, 0, 0, 0]), "slots[0].contact"),
        ("/values/slots/0/mean_velocity/1", json!(1e99), "slots[0].mean_velocity"),
        ("/values/slots/0/filter/1/0", json!(1e99), "slots[0].filter"),
        ("/values/sample/dt", json!(0.0), "dt"),
        ("/values/sample/previous/rotation/3", json!(7.0), "sample.previous"),
        ("/values/sample/tracker/pose/translation/0", json!(1e30), "sample.tracker.pose"),
        (
            "/values/sample/tracker/velocity/angular/0",
            json!(1e99),
            "sample.tracker.velocity.angular",
        ),
        ("/values/previous_scale/0", json!(1e30), "previous_scale"),
    ];
    for (pointer, value, field) in damage {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<PerchSpot>(damaged).unwrap_err().to_string();
        assert!(error.contains(&format!("{field}` is")), "{error}");
    }
}
