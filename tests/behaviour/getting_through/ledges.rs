//! Every ledge is mounted if there is room, and every hold ends.

use super::sweep::*;
use crate::rig::*;

fn climber(gait: Gait, solids: &[Solid], others: Option<ColliderBuilder>) -> Rig {
    let mut rig = gait.with(solids, others, [-REACH, 0.0, 0.0]);
    rig.set_config(CharacterConfig::third_person().with_max_run_vel(7.0)).unwrap();
    rig.press(|input| input.with_grab(true));
    rig
}

fn wall(height: f32) -> Solid {
    block([0.0, 0.0, -9.0], [9.0, height, 9.0])
}

#[test]
fn mounts_walls_of_every_height_up_to_an_arm_s_reach() {
    each_gait(|gait| {
        for height in (7..=60).map(|twentieths| twentieths as f32 / 20.0) {
            let mut rig = climber(gait, &[wall(height)], None);
            rig.go(heading(20.0), gait.speed);
            rig.jump();
            let end = rig.until(3.0, |_, now| now.is_on_ground || now.mode == Mode::LedgeHang);
            // Only a ledge over the head is hung from.
            if end.mode == Mode::LedgeHang {
                assert!(height > 1.84, "hangs from {height}");
                rig.jump();
                rig.until(2.0, |_, now| now.is_on_ground);
            }
            let top = rig.run(0.7).foot_position.y;
            assert!((top - height).abs() < 1e-3, "ended at {top} on a wall of {height}");
        }
    });
}

#[test]
fn does_not_climb_back_onto_a_ledge_that_it_walks_off() {
    each_gait(|gait| {
        let mut rig = climber(gait, &[wall(1.0)], None);
        rig.teleport([0.3, 1.0 + STANDING, 0.0]).unwrap();
        rig.go(Vector::NEG_X, gait.speed);
        near(rig.run(3.0).foot_position.y, 0.0, 1e-3);
    });
}

#[test]
fn a_climb_under_a_tilted_slab_ends_and_can_be_let_go_of() {
    let mut endings = [0, 0];
    for (hertz, degrees) in
        RATES.into_iter().flat_map(|h| [0.0_f32, 15.0, 30.0, 50.0].map(|d| (h, d)))
    {
        for gap in (24..=48).map(|twentieths| twentieths as f32 / 20.0) {
            println!("{gap} over the ledge, tilted {degrees}°, {hertz} Hz");
            let tilt = Pose::new(v(0.0, 2.6 + gap, 0.0), Vector::Z * -degrees.to_radians());
            let roof = ColliderBuilder::cuboid(3.0, 0.1, 9.0).position(tilt * at(0.0, 0.1, 0.0));
            let mut rig =
                climber(Gait { form: Form::Boxes, speed: 2.0, hertz }, &[wall(2.6)], Some(roof));
            rig.jump();
            rig.until(2.0, |_, now| now.mode == Mode::LedgeHang);
            rig.jump();
            let end = rig.watch(2.0, |rig, _, now| assert!(rig.can_fit(&rig.world, now.position)));
            // On the edge, the upper sphere's centre is 1.52 m over the ledge.
            let room = (gap - 1.52) * degrees.to_radians().cos() - REACH;
            if room.abs() > 0.01 {
                assert_eq!(end.mode, if room > 0.0 { Mode::Ground } else { Mode::LedgeHang });
            }
            endings[usize::from(end.is_on_ground)] += 1;
            rig.stop();
            assert!(rig.run(1.0).is_on_ground);
        }
    }
    assert!(endings.iter().all(|&count| count > 50), "{endings:?}");
}

#[test]
fn dropping_through_or_flying_lets_go_of_a_climb() {
    for flies in [false, true] {
        let mut rig =
            climber(Gait { form: Form::Boxes, speed: 2.0, hertz: 60.0 }, &[wall(2.6)], None);
        rig.jump();
        rig.until(2.0, |_, now| now.mode == Mode::LedgeHang);
        rig.jump();
        assert_eq!(rig.run(0.2).mode, Mode::LedgeClimb);
        rig.press(|input| input.with_grab(false).with_drop_through(!flies));
        rig.set_locomotion(if flies { Locomotion::Fly } else { Locomotion::Walk });
        assert_eq!(rig.tick().mode, Mode::Air);
    }
}

#[test]
fn a_climb_onto_a_ledge_that_keeps_tipping_ends() {
    each_way(|way| {
        for rate in [-0.3, 0.3] {
            let mut rig = Rig::new([-REACH, 0.0, 0.0])
                .way(way)
                .rate(30.0)
                .tuned(|config| config.climb.ledges = true);
            rig.fixed(plate(9.0));
            let tipping =
                move |t: f32| Pose::new(Vector::Y * 2.6, Vector::Z * rate * (t - 1.0).max(0.0));
            rig.deck([slab([0.0, -1.0, -3.0], [3.0, 0.0, 3.0])], tipping);
            rig.settle();
            rig.press(|input| input.with_grab(true));
            rig.jump();
            assert_eq!(rig.run(1.0).mode, Mode::LedgeHang);
            rig.jump();
            assert!(rig.until(1.5, |_, now| now.mode != Mode::LedgeClimb).is_on_platform);
        }
    });
}

#[test]
fn a_crush_ends_a_hold() {
    each_way(|way| {
        let mut rig = Rig::on_floor().way(way).tuned(|config| config.climb.ledges = true);
        rig.fixed(slab([-1.0, 0.0, -3.0], [-REACH - 0.1, 9.0, 3.0]));
        rig.deck([slab([REACH, 0.0, -3.0], [3.0, 2.6, 3.0])], |t| {
            at(-(t - 1.0).clamp(0.0, 0.7), 0.0, 0.0)
        });
        rig.settle();
        rig.press(|input| input.with_grab(true));
        rig.jump();
        assert_eq!(rig.run(1.0).mode, Mode::LedgeHang);
        let end = rig.run(1.0);
        assert_eq!((end.mode, end.is_crushed), (Mode::Air, true));
    });
}
