//! The episodes that have found a fault. A seed that fails in a long soak is added here.

use crate::cast::Cast;
use crate::episode::{EPISODE_TICKS, Stage};
use crate::tally::Tally;

#[track_caller]
fn assert_pass(cast: Cast, seeds: &[u64]) {
    let mut stage = Stage::new(None, 0.0).unwrap();
    for &seed in seeds {
        let failure = stage.run(cast, seed, EPISODE_TICKS, false, &mut Tally::default()).unwrap();
        assert_eq!(failure.map(|failure| (failure.tick, failure.what)), None, "seed {seed}");
    }
}

#[test]
fn solo_episodes() {
    assert_pass(Cast::Solo, &[215, 1061, 1524, 5640, 10016, 14589]);
}

#[test]
fn walks() {
    assert_pass(Cast::Walk, &[51, 99, 104, 127, 191, 200, 304, 331, 335, 353, 1477]);
    assert_pass(Cast::Walk, &[2280, 3631, 4839]);
}

#[test]
fn calls() {
    assert_pass(Cast::Calls, &[188, 1090, 1237, 1293, 2156]);
}

#[test]
fn crowds() {
    assert_pass(Cast::Crowd, &[211, 282, 528, 543, 561, 12158]);
}

#[test]
fn loose_bodies() {
    assert_pass(Cast::Loose, &[0, 141, 1395, 2891, 4818, 6479, 7295]);
}
