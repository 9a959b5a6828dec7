//! The file of a recording, whole, damaged and too large.

use fastrand::Rng;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;

use super::{custom_shapes, over, over_every_shape};
use crate::rig::*;

/// The bytes before the zlib stream.
const HEADER: usize = 10;

/// Records a quick run over every kind of shape.
fn file() -> Vec<u8> {
    let mut rig = over_every_shape().rate(10.0);
    rig.drive_at(Vector::X * 15.0);
    rig.run(2.0);
    rig.recording().unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    Replay::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_file_of_format_1_opens_with_all_of_its_shapes() {
    let replay = Replay::from_bytes(include_bytes!("../../fixtures/every_shape.sealegs")).unwrap();
    let (now, mut kinds) = (over_every_shape(), Vec::new());
    for near in (0..replay.len()).flat_map(|index| replay.tick(index).unwrap().colliders) {
        let (old, new) = (&*near.shape, now.world.colliders[near.handle].shape());
        assert_eq!(old.shape_type(), new.shape_type());
        near_point(old.compute_local_aabb().maxs, new.compute_local_aabb().maxs, 1e-5);
        kinds.push(near.handle.0);
    }
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!((replay.len(), kinds.len()), (20, 19));
    assert!(replay.tick(19).unwrap().snapshot.position.x > 28.0);
}

#[test]
fn a_file_that_is_cut_short_or_has_a_wrong_bit_is_refused_or_means_the_same() {
    let bytes = file();
    let payload = decompress_to_vec_zlib(&bytes[HEADER..]).unwrap();
    for length in (HEADER..bytes.len()).step_by(37).chain([bytes.len() - 1]) {
        assert_eq!(
            refusal(&bytes[..length]),
            "`recording.contents` is damaged or cut short, but must be as it was written"
        );
    }
    for at in (0..HEADER).chain((HEADER..bytes.len()).step_by(11)) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        assert!(
            Replay::from_bytes(&damaged).is_err()
                || decompress_to_vec_zlib(&damaged[HEADER..]).unwrap() == payload
        );
    }
}

#[test]
fn other_files_are_refused_with_their_cause() {
    let with = |at: usize, byte: u8| {
        let mut bytes = file();
        bytes[at] = byte;
        refusal(&bytes)
    };
    assert!(
        refusal(b"").contains("no recording")
            && refusal(b"v 0 0 0\nv 1 0 0").contains("no recording")
    );
    assert!(with(8, 2).contains("needs a newer release"));
    assert!(with(9, 2).contains("sealegs::dim2::Replay"));
    let bomb = [&file()[..HEADER], &compress_to_vec_zlib(&vec![0; (256 << 20) + 1], 1)].concat();
    assert!(refusal(&bomb).starts_with("`recording.size` is over 268435456 bytes"));
}

#[test]
fn no_payload_with_a_right_checksum_causes_a_panic() {
    play_forgeries_of(&file());
    let mut rig = over(custom_shapes()).rate(10.0);
    rig.drive_at(Vector::X * 15.0);
    rig.run(0.7);
    play_forgeries_of(&rig.recording().unwrap());
}

fn play_forgeries_of(bytes: &[u8]) {
    let (mut rng, mut opened) = (Rng::with_seed(1), 0);
    let payload = decompress_to_vec_zlib(&bytes[HEADER..]).unwrap();
    for _ in 0..1500 {
        let mut forged = payload.clone();
        for _ in 0..rng.u8(1..4) {
            forged[rng.usize(..payload.len())] =
                *rng.choice(&[0, 1, 0x7f, 0xff, rng.clone().u8(..)]).unwrap();
        }
        if let Ok(replay) =
            Replay::from_bytes(&[&bytes[..HEADER], &compress_to_vec_zlib(&forged, 0)].concat())
        {
            opened += (0..replay.len()).filter(|&index| replay.tick(index).is_ok()).count();
        }
    }
    assert!(opened > 1000);
}

#[test]
fn bad_calls_are_named_and_change_nothing() {
    let mut rig = Rig::on_floor();
    for seconds in [-1.0, f32::NAN, 601.0] {
        assert!(rig.start_recording(seconds).unwrap_err().to_string().starts_with("`seconds`"));
    }
    assert!(rig.recording().unwrap_err().to_string().contains("start_recording"));
    rig.start_recording(1.0).unwrap();
    assert!(
        rig.replay().is_empty()
            && rig.replay().tick(0).unwrap_err().to_string().starts_with("`index`")
    );
}
