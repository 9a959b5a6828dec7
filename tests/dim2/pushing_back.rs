//! Weight, jumps and pushes on dynamic bodies.

use crate::rig::*;

const MASS: f32 = 70.0;

#[test]
fn a_raft_on_a_spring_sinks_by_the_riders_weight() {
    for (style, order) in styles().flat_map(|style| ORDERS.map(|order| (style, order))) {
        let (mut rig, stiffness) = (Rig::new(style), 4000.0);
        rig.character.set_step_order(order);
        let raft =
            RigidBodyBuilder::dynamic().gravity_scale(0.0).lock_rotations().linear_damping(4.0);
        let (raft, _) =
            rig.body(raft.can_sleep(false), [0.0, -0.2], style.cuboid([2.0, 0.2]).mass(200.0));
        rig.watch(idle(), 8.0, |rig| {
            let lift = style.to_world([0.0, -stiffness * (rig.place_of(raft).y + 0.2) * rig.dt]);
            rig.world.bodies[raft].apply_impulse(lift, true);
        });
        assert_near(rig.feet().y, -MASS * GRAVITY / stiffness, 4.0e-3);
    }
}

#[test]
fn a_see_saw_tips_as_it_would_under_a_mass_that_is_fixed_to_it() {
    for (style, is_multibody) in styles().flat_map(|style| [(style, false), (style, true)]) {
        let mut rig = Rig::new(style);
        let plank = style.cuboid([3.0, 0.02]).mass(150.0);
        let (plank, _) = rig.body(RigidBodyBuilder::dynamic(), [0.0, 0.0], plank);
        let post = rig.world.bodies.insert(RigidBodyBuilder::fixed());
        match is_multibody {
            true => {
                _ = rig.world.multibody_joints.insert(
                    post,
                    plank,
                    RevoluteJointBuilder::new(),
                    true,
                )
            }
            false => {
                _ = rig.world.impulse_joints.insert(post, plank, RevoluteJointBuilder::new(), true)
            }
        }
        rig.world.step();
        rig.place([2.0, 0.02]);
        rig.hold(idle(), 0.4);
        let inertia = 150.0 * 36.0 / 12.0 + MASS * 4.0;
        let expected = -MASS * GRAVITY * 2.0 / inertia * 0.4;
        assert_near(rig.world.bodies[plank].angvel() * style.sign(), expected, 0.08 * -expected);
    }
}

#[test]
fn a_walk_on_a_free_raft_keeps_the_momentum_of_both() {
    for style in styles() {
        let mut rig = Rig::new(style);
        let floor = rig.block([-40.0, -1.4], [40.0, -0.4]);
        rig.world.colliders[floor].set_friction(0.0);
        rig.world.colliders[floor].set_friction_combine_rule(CoefficientCombineRule::Min);
        let (raft, _) = rig.body(
            RigidBodyBuilder::dynamic(),
            [0.0, -0.2],
            style.cuboid([8.0, 0.2]).mass(210.0),
        );
        rig.settle();
        rig.hold(right(), 1.5);
        assert_near(style.to_scene(rig.world.bodies[raft].linvel()).x, -0.5, 0.02);
        assert_near(rig.velocity().x, 1.5, 0.02);
    }
}

#[test]
fn a_light_crate_is_pushed_and_a_heavy_one_is_not() {
    for (style, mass) in styles().flat_map(|style| [(style, 30.0), (style, 1000.0)]) {
        let mut rig = Rig::new(style).on_floor();
        let (body, _) =
            rig.body(RigidBodyBuilder::dynamic(), [2.0, 0.5], style.cuboid([0.5, 0.5]).mass(mass));
        rig.watch(right(), 3.0, |rig| {
            assert!(rig.feet().x + rig.half_size().x < rig.place_of(body).x - 0.47, "{mass}");
        });
        let moved = rig.place_of(body).x - 2.0;
        assert!(if mass < 100.0 { moved > 4.0 } else { moved < 0.03 }, "{mass} kg moved {moved}");
    }
}

#[test]
fn a_rope_holds_it_at_its_length() {
    for style in styles() {
        let mut rig = Rig::new(style);
        let own = rig.character.attach_body(&mut rig.world);
        let hook = RigidBodyBuilder::fixed().translation(style.to_world([2.0, 3.0]));
        let hook = rig.world.bodies.insert(hook);
        rig.world.impulse_joints.insert(hook, own, RopeJointBuilder::new(3.0 * style.unit), true);
        let mut farthest: f32 = 0.0;
        rig.watch(idle(), 3.0, |rig| {
            farthest = farthest.max(rig.center().distance([2.0, 3.0].into()))
        });
        assert_near(farthest, 3.0, 0.02);
    }
}
