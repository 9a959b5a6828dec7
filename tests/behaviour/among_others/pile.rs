//! Characters in a pile, each of whom heeds only a sample of the others.

use super::throng::*;
use crate::getting_through::sweep::heading;
use crate::rig::*;

fn pile_of(count: usize, pace: Pace) -> Throng {
    let mut throng = Throng::on_floor(pace);
    (0..count).for_each(|_| _ = throng.add(build(0.3), v(7.3, 0.0, -2.1)));
    throng
}

#[test]
fn a_pile_spreads_out_over_the_floor_and_throws_nobody() {
    for order in ORDERS {
        let mut throng = pile_of(120, Pace { hertz: 60.0, order, is_looped: false });
        throng.watch(8.0, |throng, _| {
            assert!(throng.all_feet().iter().all(|feet| feet.y.abs() < 1e-3));
            assert!(throng.people.iter().all(|one| one.velocity().length() < 1e-3));
        });
        assert!(throng.least_gap() > 0.0, "{}", throng.least_gap());
        // Discs of 0.32 m that are packed as tightly as can be would reach 3.7 m from their middle.
        let reach = |feet: &Vector| feet.distance(v(7.3, 0.0, -2.1));
        assert!(throng.all_feet().iter().all(|feet| reach(feet) < 2.0 * 3.7));
    }
}

#[test]
fn a_pile_spreads_alike_whoever_steps_first() {
    let pace = Pace { hertz: 60.0, order: StepOrder::BeforeWorld, is_looped: true };
    let [mut forwards, mut backwards] = [(); 2].map(|()| pile_of(60, pace));
    backwards.people.reverse();
    forwards.run(0.5);
    backwards.run(0.5);
    backwards.people.reverse();
    assert_eq!(forwards.all_feet(), backwards.all_feet());
}

#[test]
fn a_giant_heeds_each_of_many_that_stand_round_it() {
    each_pace(|pace| {
        let mut throng = Throng::on_floor(pace);
        throng.add(build(2.0).with_capsule_half_height(0.0).with_step_height(0.0), Vector::ZERO);
        for index in 0..36 {
            let small = build(0.15).with_capsule_half_height(2.0);
            throng.add(small, heading(10.0 * index as f32) * 2.35);
        }
        let is_clear = |throng: &mut Throng, _: &[Vector]| {
            let least = 2.15 + throng.people[0].config().skin - 2e-3;
            assert!((1..=36).all(|other| throng.feet(0).distance(throng.feet(other)) > least));
        };
        for degrees in (0..360).step_by(10) {
            throng.go(0, heading(degrees as f32), 6.0);
            throng.watch(0.25, is_clear);
        }
    });
}

#[test]
fn a_free_place_beside_a_pile_is_clear_of_everyone() {
    let pace = Pace { hertz: 60.0, order: StepOrder::BeforeWorld, is_looped: true };
    let (mut throng, middle) = (pile_of(30, pace), v(7.3, 0.0, -2.1));
    (0..6)
        .for_each(|index| _ = throng.add(build(0.3), middle + heading(60.0 * index as f32) * 0.7));
    throng.world.step();
    let seeker = CharacterController::new(build(0.3), v(30.0, 0.92, 0.0)).unwrap();
    let place = seeker.find_free_place(&throng.world, middle + v(0.0, 0.92, 0.0), 5.0);
    let place = place.unwrap().unwrap();
    assert!(throng.people.iter().all(|one| one.position().distance(place) > 0.6), "{place}");
}
