//! Learning why the character has stopped, and drawing it.

use crate::own_moves::stage::*;
use crate::rig::*;

fn wall(low: f32, high: f32, x: f32) -> ColliderBuilder {
    slab([x, low, -9.0], [9.0, high, 9.0])
}

/// Lists obstacles, each with what is said of it.
pub fn obstacles() -> [(Vec<ColliderBuilder>, &'static str); 8] {
    [
        (vec![wall(0.0, 9.0, 1.0)], "A wall is in the way."),
        (vec![wall(0.0, 0.35, 1.0)], "The step is 0.350 high, and `step_height` is 0.300."),
        (
            vec![meshed(wall(0.0, 0.6, 1.0)), wall(0.6, 1.2, 1.0)],
            "The step is 1.200 high, and `step_height` is 0.300.",
        ),
        (vec![ramp(Vector::X, 55.0, 9.0)], "The slope is 55.0°, and `slope_max_angle` is 45.0°."),
        (
            stairs(1.0, 9, 0.25, 0.05),
            "The step is low enough, but its tread is shallower than `min_tread_depth`, which is 0.080.",
        ),
        (vec![wall(1.7, 3.0, 1.0)], "A roof is too low to pass under."),
        (
            vec![wall(0.0, 0.28, 1.0), wall(1.86, 3.0, -9.0)],
            "The step is only 0.280 high, but there is no room to stand on it.",
        ),
        (
            vec![wall(0.0, 0.2, 1.0), wall(1.95, 3.0, -9.0)],
            "The step is only 0.200 high, but there is no room to stand on it.",
        ),
    ]
}

fn said(rig: &Rig) -> Vec<String> {
    rig.blockers(&rig.world).unwrap().iter().map(Blocker::to_string).collect()
}

#[test]
fn each_kind_of_obstacle_is_named_with_its_measure() {
    each_setting(|setting| {
        for (parts, sentence) in obstacles() {
            let mut stage = setting.floor_and(parts);
            stage.go(Vector::X, 2.0);
            stage.run(0.1);
            assert_eq!(said(&stage), [""; 0]);
            stage.run(1.0);
            assert!(said(&stage).contains(&sentence.into()), "{:?}, not {sentence}", said(&stage));
            let rest = stage.place();
            assert_eq!(stage.run(0.1).animation(), Animation::Idle);
            near_point(stage.place(), rest, 1e-3);
        }
    });
}

#[test]
fn a_ledge_a_body_a_character_and_a_crush_are_named() {
    let after = |build: &dyn Fn(&mut Rig)| {
        let mut rig = Rig::new([0.0; 3]).tuned(|config| config.movement.stop_at_ledges = true);
        rig.fixed(plate(3.0));
        build(&mut rig);
        rig.go(Vector::X, 2.0);
        rig.run(2.0);
        said(&rig)
    };
    assert_eq!(after(&|_| {}), ["There is a drop ahead, and `stop_at_ledges` is on."]);
    let heavy = |rig: &mut Rig| {
        _ = rig.body(
            RigidBodyBuilder::dynamic(),
            [slab([1.0, 0.0, -1.0], [2.0, 1.0, 1.0]).mass(900.0)],
        )
    };
    assert_eq!(after(&heavy), ["A loose body of 900.0 kg is in the way."]);
    let other = |rig: &mut Rig| {
        let mut other =
            CharacterController::new(CharacterConfig::default(), [2.0, STANDING, 0.0]).unwrap();
        other.attach_body(&mut rig.world);
        rig.fixed(slab([-3.0, 0.0, 0.33], [3.0, 2.0, 1.0]));
        rig.fixed(slab([-3.0, 0.0, -1.0], [3.0, 2.0, -0.33]));
    };
    assert!(after(&other).contains(&"Another character is in the way.".into()));
    let press =
        |rig: &mut Rig| _ = rig.deck([plate(9.0)], |t| at(0.0, (3.0 - 2.0 * t).max(1.9), 0.0));
    assert!(after(&press).contains(&"The character is crushed, and has no room to move.".into()));
}

#[test]
fn the_debug_lines_lie_on_the_body_and_the_planes_and_along_the_velocities() {
    let mut stage =
        Setting { hertz: 60.0, deck: Some(Way::default()) }.floor_and([wall(0.0, 9.0, 1.0)]);
    stage.drive([2.0, 0.0, 1.0]);
    let (now, origin) = (stage.run(1.0), stage.origin());
    let ends = |kind| {
        let lines = stage.debug_lines().into_iter().filter(|line| line.kind == kind);
        lines.map(|line| [line.from, line.to]).collect::<Vec<_>>()
    };
    let body = ends(LineKind::Body);
    assert!(body.len() > 50);
    for [from, _] in &body[..body.len() - 1] {
        let from = from - now.position;
        near(from.distance(Vector::Y * from.y.clamp(-0.6, 0.6)), 0.3, 1e-4);
    }
    for (kind, normal, offset) in
        [(LineKind::Ground, Vector::Y, 0.0), (LineKind::Contact, Vector::NEG_X, -1.0)]
    {
        let lines = ends(kind);
        assert_eq!(lines.len(), 5);
        lines.iter().for_each(|[from, _]| near((from - origin).dot(normal), offset, 1e-4));
        near_point((lines[0][1] - lines[0][0]).normalize(), normal, 1e-3);
    }
    for (kind, velocity) in [(LineKind::Velocity, Vector::Z), (LineKind::PlatformVelocity, CRUISE)]
    {
        near_point(ends(kind)[0][1] - now.position, 0.25 * velocity, 1e-3);
    }
}

#[cfg(feature = "debug-render")]
#[test]
fn the_debug_lines_reach_a_backend_of_rapiers() {
    struct Backend(Vec<(Vector, Vector, [f32; 4])>);
    impl DebugRenderBackend for Backend {
        fn draw_line(&mut self, _: DebugRenderObject, from: Vector, to: Vector, color: [f32; 4]) {
            self.0.push((from, to, color));
        }
    }
    let (mut rig, mut backend) = (Rig::on_floor(), Backend(Vec::new()));
    rig.settle();
    rig.debug_render(&mut backend);
    let lines = rig.debug_lines().into_iter().map(|line| (line.from, line.to, line.kind.color()));
    assert!(backend.0.len() > 50 && backend.0 == lines.collect::<Vec<_>>());
}
