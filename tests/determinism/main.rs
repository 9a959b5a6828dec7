//! With `enhanced-determinism`, this machine must give the hashes on which x86-64, wasm and Arm agreed.

use sealegs::Mode;
use sealegs::perch::Phase;
use testbed::determinism as scene;

#[test]
fn the_scene_has_joints_a_crowd_holds_and_perching() {
    let outcome = scene::run().unwrap();
    let holds = [Mode::Ladder, Mode::LedgeHang, Mode::LedgeClimb, Mode::WallSlide];
    assert!(holds.iter().all(|mode| outcome.modes.contains(mode)), "{outcome:?}");
    assert!([Phase::Perched, Phase::TakingOff].iter().all(|phase| outcome.phases.contains(phase)));
    assert!(outcome.ticks_on_joints > 500 && outcome.touches_of_characters > 500, "{outcome:?}");
    assert_eq!(scene::run().unwrap().hashes, outcome.hashes);
}

#[test]
#[cfg(feature = "enhanced-determinism")]
fn the_hashes_are_those_that_three_targets_agreed_on() {
    let [seen, saved] = scene::run().unwrap().hashes;
    let (hashes, agreed) = (format!("{seen:016x} {saved:016x}"), include_str!("hash.txt"));
    assert_eq!(hashes, agreed.trim(), "if the change is meant, run `.ci/same-bits --record`");
}
