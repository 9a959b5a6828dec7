//! What a recorder keeps, and the memory that it takes.

use crate::rig::*;

const CAP: i64 = 16 << 20;

#[test]
fn it_keeps_the_last_seconds_at_any_rate_and_then_allocates_nothing() {
    for hertz in RATES {
        let (mut rig, _) = aboard(Rig::new([0.0; 3]).rate(hertz), plate(200.0), disc(0.1));
        rig.start_recording(10.0).unwrap();
        rig.go(Vector::X, 3.0);
        rig.run(11.0);
        let (replay, now) = (rig.replay(), rig.snapshot());
        assert_eq!(replay.len(), 10 * hertz as usize);
        let last = replay.tick(replay.len() - 1).unwrap();
        near(last.time, 10.0, 1e-3);
        assert_eq!(last.snapshot, now);
        for _ in 0..200 {
            let counted =
                allocation_counter::measure(|| rig.character.step(&mut rig.world, rig.dt).unwrap());
            assert_eq!(counted.count_total, 0);
            rig.world.step();
        }
    }
}

/// Returns the bytes that the end of a recording frees, and the number of ticks that it had.
fn held(rig: &mut Rig) -> (i64, usize) {
    let ticks = rig.replay().len();
    (-allocation_counter::measure(|| rig.stop_recording()).bytes_current, ticks)
}

#[test]
fn it_holds_under_its_cap_however_long_the_time_or_crowded_the_place() {
    for (pebbles, ticks, is_busy) in [(0_u16, 20_000, false), (0, 4_000, true), (500, 300, false)] {
        let mut rig = Rig::on_floor();
        for index in 0..pebbles {
            rig.fixed(
                ColliderBuilder::ball(0.002).translation(Vector::X * 4e-4 * f32::from(index)),
            );
        }
        rig.start_recording(600.0).unwrap();
        for tick in 0..ticks {
            if is_busy {
                let config = rig.config().clone();
                rig.set_config(config).unwrap();
                rig.add_move(LayeredMove::add(Vector::ZERO, 0.01)).unwrap();
            }
            // A character that slept would have fewer ticks to keep.
            rig.set_forward_direction(v(tick as f32, 0.0, 1e4));
            rig.tick();
        }
        let (bytes, kept) = held(&mut rig);
        assert!((CAP / 2..CAP).contains(&bytes) && kept < ticks, "{bytes} bytes for {kept} ticks");
    }
}

#[test]
fn a_shape_counts_only_once_the_world_has_dropped_it() {
    for is_edited in [false, true] {
        let mut rig = Rig::new([0.0; 3]);
        let ground = rig.fixed(if is_edited { grid(40, 0.5) } else { grid(220, 0.5) });
        rig.start_recording(10.0).unwrap();
        for _ in 0..80 {
            is_edited.then(|| rig.world.colliders[ground].shape_mut());
            rig.tick();
        }
        let (bytes, kept) = held(&mut rig);
        assert!(
            bytes < CAP && (kept < 80) == is_edited && kept > 4,
            "{bytes} bytes for {kept} ticks"
        );
    }
}
