//! Generated stairs, doorways, roofs and seams, walked beside the slow reference walker.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::sweep::*;
use crate::rig::*;
use testbed::judge::Judge;
use testbed::walker::{Stumble, Walker};

/// A flight of stairs that the capsule fits, with a roof over it and a wall beside it.
#[derive(Clone, Debug)]
struct Passage {
    count: u32,
    rise: f32,
    run: f32,
    /// The room to spare under the roof.
    headroom: f32,
    /// How far the wall leans, in degrees.
    lean: f32,
    /// The width of the wall's panels, and the height of the seam across them.
    panels: [f32; 2],
}

fn passages() -> impl Strategy<Value = Passage> {
    let lean = prop_oneof![Just(0.0), -0.5..0.5_f32, -8.0..8.0_f32];
    let panels = [0.2..2.0_f32, 0.05..1.5_f32];
    (1..6_u32, 0.03..0.295_f32, 0.12..0.6_f32, 0.005..0.3_f32, lean, panels).prop_map(
        |(count, rise, run, headroom, lean, panels)| Passage {
            count,
            rise,
            run,
            headroom,
            lean,
            panels,
        },
    )
}

fn gaits() -> impl Strategy<Value = Gait> {
    (0..3_usize, 0.5..7.0_f32, prop::sample::select(&[30.0, 60.0, 144.0, 240.0][..]))
        .prop_map(|(form, speed, hertz)| Gait { form: Form::ALL[form], speed, hertz })
}

impl Passage {
    fn top(&self) -> f32 {
        self.count as f32 * self.rise
    }

    fn build(&self, gait: Gait) -> Rig {
        let Self { count, rise, run, headroom, lean, panels: [width, seam] } = *self;
        let mut solids = flight(count, rise, run, 0.0);
        // Over the line of the nosings, each padded end needs its radius square to that line.
        let (end, over) =
            ((count - 1) as f32 * run, 1.2 + 2.0 * REACH * rise.hypot(run) / run + headroom);
        if count > 1 {
            solids.push(prism(
                &[(0.0, rise + over), (end, self.top() + over), (0.0, 9.0)],
                [-9.0, 9.0],
            ));
        }
        let lintel = self.top() + 2.0 * STANDING + headroom;
        solids.push(block(
            [end, lintel + (over - 2.0 * STANDING) * f32::from(count > 1), -9.0],
            [end + 0.3, 9.0, 9.0],
        ));

        let turn = Pose::new(v(0.0, 0.0, 0.65), Vector::X * lean.to_radians());
        let corner =
            |i: u32| turn * v((i / 3) as f32 * width - 3.0, [-0.2, seam, 5.0][i as usize % 3], 0.0);
        let corners = 3 * (9.0 / width) as u32;
        let triangles = (0..corners)
            .filter(|i| i % 3 != 2)
            .flat_map(|i| [[i, i + 3, i + 1], [i + 1, i + 3, i + 4]]);
        let wall =
            ColliderBuilder::trimesh((0..corners + 3).map(corner).collect(), triangles.collect());
        gait.with(&solids, wall.ok(), [-2.0, 0.0, 0.0])
    }
}

#[test]
fn walks_generated_passages_at_the_reference_walker_s_heights() {
    let (ticks, compared) = (Cell::new(0), Cell::new(0));
    let result = TestRunner::new(seeded(400)).run(
        &(passages(), gaits(), 0.0..20.0_f32),
        |(passage, gait, off)| {
            let mut rig = passage.build(gait);
            let (mut judge, config) = (Judge::new(&rig.world, 0.3, 1e-4), rig.config().clone());
            let end = passage.count as f32 * passage.run + 0.5;
            for (heading, x, height) in
                [(heading(off), end, passage.top()), (heading(180.0 - off), -0.5, 0.0)]
            {
                while (rig.feet().x - x) * heading.x < 0.0 {
                    let (before, now) = (rig.snapshot(), gait.stride(&mut rig, heading));
                    judge.check(&rig.world, &before, &now).unwrap();
                    ticks.set(ticks.get() + 1);
                    let walker = Walker::new(&judge.terrain, &config, 2e-4);
                    // At the widest part of the foot, the walker's margin alone decides whether it
                    // has mounted a nose yet.
                    let is_tie =
                        now.position.y - now.half_height - now.stand_point.y < 0.05 * REACH;
                    if let Some(height) = walker.height_after(&before, &now).filter(|_| !is_tie) {
                        // On the steep part of a nose a small gap is worth much height, so the
                        // walker's base is compared by its distance from the point stood on.
                        near(
                            now.position.with_y(height as f32).distance(now.stand_point),
                            REACH,
                            3e-4,
                        );
                        compared.set(compared.get() + 1);
                    }
                }
                near(rig.feet().y, height, 1e-3);
            }
            Ok(())
        },
    );
    result.unwrap();
    assert!(compared.get() > ticks.get() * 9 / 10, "{compared:?} of {ticks:?} ticks were compared");
}

/// Has the walker judge a made-up tick from the foot of a step of this `height`, in which 5 cm of
/// travel was asked for and `travel` was made.
fn verdict(height: f32, travel: f32, is_on_ground: bool) -> Result<(), Stumble> {
    let gait = Gait { form: Form::Meshes, speed: 3.0, hertz: 60.0 };
    let rig = gait.among(&flight(1, height, 1.0, 0.0), [-REACH, 0.0, 0.0]);
    let (before, mut now) = (rig.snapshot(), rig.snapshot());
    (now.position.x, now.is_on_ground) = (before.position.x + travel, is_on_ground);
    let judge = Judge::new(&rig.world, 0.3, 1e-3);
    Walker::new(&judge.terrain, rig.config(), 1e-3).judge(&before, &now, Vector::X * 0.05)
}

#[test]
fn the_reference_walker_can_fail_a_tick() {
    assert_eq!(verdict(0.25, 0.05, true), Ok(()));
    assert_eq!(verdict(0.25, 0.0, true), Err(Stumble::Snag(0.0)));
    assert!(matches!(verdict(0.25, 0.06, true), Err(Stumble::Lurch(_))));
    assert_eq!(verdict(0.25, 0.05, false), Err(Stumble::LeftGround));
    assert_eq!(verdict(0.31, 0.0, true), Ok(()));
}
