//! What the soak leaves behind when an episode fails.

use clap::Parser;
use sealegs::Replay;

use crate::cast::Cast;
use crate::episode::Stage;
use crate::{Failure, Options, report};

#[test]
fn a_failure_leaves_a_recording_of_the_ticks_before_it() {
    let folder = std::env::temp_dir().join(format!("sealegs-soak-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let options = Options::parse_from(["soak", "--recordings", folder.to_str().unwrap()]);
    let (mut stage, failure) =
        (Stage::new(None, 0.0).unwrap(), Failure { tick: 40, what: "stuck".into() });
    let text = report(&options, &mut stage, (Cast::Solo, 7), &failure).unwrap();
    let file = std::fs::read(folder.join("soak-7.sealegs"));
    std::fs::remove_dir_all(folder).unwrap();
    let replay = Replay::from_bytes(&file.unwrap()).unwrap();
    assert!(text.contains("soak-7.sealegs") && replay.tick(39).unwrap().is_exact, "{text}");
}
