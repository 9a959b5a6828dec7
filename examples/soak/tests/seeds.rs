//! The episodes that have found a fault. A seed is added here once its fault is fixed.

use crate::cast::Cast;
use crate::episode::{EPISODE_TICKS, Stage};
use crate::tally::Tally;
use crate::watch::Watch;

#[track_caller]
fn assert_pass(cast: Cast, seeds: &[u64]) {
    let mut stage = Stage::new(None, 0.0).unwrap();
    for &seed in seeds {
        let failure = stage
            .run(cast, seed, EPISODE_TICKS, &mut Watch::default(), &mut Tally::default())
            .unwrap();
        assert_eq!(failure.map(|failure| (failure.tick, failure.what)), None, "seed {seed}");
    }
}

#[test]
fn solo_episodes() {
    assert_pass(Cast::Solo, &[215, 1061, 1524, 5640, 10016, 14589]);
}

#[test]
fn walks() {
    assert_pass(
        Cast::Walk,
        &[
            51, 99, 104, 127, 191, 200, 304, 331, 335, 353, 366, 399, 579, 858, 899, 985, 1196,
            1411, 1477, 1602, 1631, 1696, 2195, 2280, 2382, 2444, 2588, 3623, 3631, 3732, 3958,
            4387, 4777, 4839, 4891, 5115, 5297, 6683, 7282, 7699, 7931, 7964, 8188, 9116, 9386,
            12786, 13387, 13739, 13868, 13972, 14611, 15212, 17019, 17524, 18698, 18923, 21028,
            21323, 21420, 22364, 24284, 24890,
        ],
    );
}

#[test]
fn calls() {
    assert_pass(Cast::Calls, &[188, 1090, 1237, 1293, 2156, 3833, 31817]);
}

#[test]
fn crowds() {
    assert_pass(
        Cast::Crowd,
        &[
            211, 282, 355, 406, 528, 543, 561, 787, 1265, 1353, 1806, 4982, 5294, 6958, 7046, 7320,
            8424, 12158, 12510, 13342, 14582, 14822, 14881, 15422, 22702, 23742, 24078, 200038,
            201647,
        ],
    );
}

#[test]
fn loose_bodies() {
    assert_pass(
        Cast::Loose,
        &[
            0, 50, 82, 141, 497, 522, 1395, 1548, 2891, 4818, 5937, 6479, 6551, 7295, 10719, 23207,
            23359,
        ],
    );
}

#[test]
fn monkeys() {
    assert_pass(Cast::Monkey, &[2, 20, 30, 43, 46, 71, 72, 81, 87, 92, 3353, 3367, 29813, 29872]);
}

#[test]
fn clients() {
    assert_pass(
        Cast::Client,
        &[1, 8, 15, 22, 26, 27, 32, 39, 44, 66, 2085, 2574, 10837, 17413, 21957],
    );
}

#[test]
fn the_recording_of_every_kind_of_episode_replays_exactly() {
    let mut stage = Stage::new(None, 0.0).unwrap();
    for (seed, ticks) in
        (0..16).map(|seed| (seed, 500)).chain([3424, 7630].map(|seed| (seed, EPISODE_TICKS)))
    {
        let watch = &mut Watch::recording();
        stage.run(Cast::of_seed(seed), seed, ticks, watch, &mut Tally::default()).unwrap();
        assert!(!watch.witnesses.is_empty());
        assert_eq!(watch.first_false_replay().unwrap(), None, "seed {seed}");
    }
}
