//! The components and the transforms that games really give their bodies.

use super::rig::*;

type Extra = fn(&mut Game, Entity);

/// Each of these leaves a body's motion as it is.
const EXTRAS: [Extra; 6] = [
    |game, body| game.insert(body, Velocity::zero()),
    |game, body| game.insert(body, Sleeping::default()),
    |game, body| game.insert(body, (Velocity::zero(), Sleeping::default(), Ccd::enabled())),
    |game, body| {
        game.insert(
            body,
            (Damping::default(), ExternalForce::default(), ExternalImpulse::default()),
        )
    },
    |game, body| game.edit::<Transform>(body).scale = Vec3::new(-1.0, 1.0, 1.0),
    |game, body| game.edit::<Transform>(body).scale = Vec3::new(-1.0, 1.0, -1.0),
];

fn setups() -> [Setup; 3] {
    [Setup::variable(EVEN, 1), Setup::fixed(FAST, 2), Setup::interpolated(SLOW, 1)]
}

fn dynamic(game: &mut Game, center: [f32; 3], half: [f32; 3], mass: f32) -> Entity {
    let body = game.block(center, half);
    game.insert(body, (RigidBody::Dynamic, ColliderMassProperties::Mass(mass)));
    body
}

/// Walks into a crate that has fallen asleep, and returns how far it has gone.
fn push(setup: Setup, extra: Extra) -> f32 {
    let (mut game, hero) = Game::on_floor(setup);
    let load = dynamic(&mut game, [1.2, 0.5, 0.0], [0.5; 3], 20.0);
    extra(&mut game, load);
    game.insert(hero, (Velocity::zero(), Sleeping::default(), Damping::default()));
    game.play(2.5);
    game.walk(hero, Vec3::X);
    game.play(1.5);
    game.drawn(load).translation.x - 1.2
}

/// Stands on one end of a see-saw, and returns how far it has gone down.
fn tip(setup: Setup, extra: Extra) -> f32 {
    let mut game = Game::new(setup);
    let plank = dynamic(&mut game, [0.0, -0.1, 0.0], [3.0, 0.1, 1.0], 300.0);
    game.insert(plank, LockedAxes::all() - LockedAxes::ROTATION_LOCKED_Z);
    extra(&mut game, plank);
    game.play(0.1);
    let rider = game.character([2.0, 0.0, 0.0]);
    game.play(0.5);
    STANDING - game.snapshot(rider).position.y
}

#[test]
fn a_body_is_pushed_and_weighed_down_whatever_components_it_has() {
    for setup in setups() {
        for (scene, least) in [(push as fn(Setup, Extra) -> f32, 1.5), (tip, 0.15)] {
            let bare = scene(setup, |_, _| {});
            assert!(bare > least, "{bare} in {setup:?}");
            for (index, extra) in EXTRAS.into_iter().enumerate() {
                assert_near(scene(setup, extra), bare, 0.01 * bare, (setup, least, index));
            }
        }
    }
}

#[test]
fn a_force_and_damping_on_the_ground_act_on_its_rider_too() {
    for setup in setups() {
        let mut game = Game::new(setup);
        let raft = dynamic(&mut game, [0.0, -0.2, 0.0], [2.0, 0.2, 2.0], 200.0);
        let force = ExternalForce { force: Vec3::Y * (270.0 * 9.81 + 400.0), ..default() };
        let damping = Damping { linear_damping: 2.0, ..default() };
        game.insert(raft, (force, damping, Velocity::zero(), LockedAxes::ROTATION_LOCKED));
        game.character([0.0; 3]);
        game.play(4.0);
        let start = game.drawn(raft).translation.y;
        game.play(1.0);
        // The spare 400 N meets a drag of 2 × 200 N for each metre a second.
        assert_near(game.drawn(raft).translation.y - start, 1.0, 0.15, setup);
    }
}

#[test]
fn a_crate_with_a_velocity_falls_asleep_under_its_rider() {
    let (mut game, _) = Game::on_floor(Setup::fixed(EVEN, 1));
    let seat = dynamic(&mut game, [3.0, 0.5, 0.0], [0.5; 3], 100.0);
    game.insert(seat, (Velocity::zero(), Sleeping::default()));
    game.character([3.0, 1.0, 0.0]);
    game.play(5.0);
    assert!(game.get::<Sleeping>(seat).sleeping);
}

#[test]
fn a_scaled_or_mirrored_deck_is_stood_on_walked_on_and_ridden() {
    for scale in [
        Vec3::new(2.0, 0.5, 3.0),
        Vec3::new(-1.0, 1.0, 1.0),
        Vec3::new(2.0, -0.5, 1.0),
        Vec3::splat(-2.0),
    ] {
        let corners = (0..8).map(|n| {
            Vec3::select(BVec3::new(n & 1 > 0, n & 2 > 0, n & 4 > 0), Vec3::ONE, Vec3::NEG_ONE)
        });
        let corners: Vec<_> = corners.map(|corner| corner * Vec3::new(5.0, 0.2, 5.0)).collect();
        for (index, shape) in [
            Collider::cuboid(5.0, 0.2, 5.0),
            Collider::cylinder(0.2, 5.0),
            Collider::compound(vec![(Vec3::X, Quat::IDENTITY, Collider::cuboid(6.0, 0.2, 5.0))]),
            Collider::convex_hull(&corners).unwrap(),
        ]
        .into_iter()
        .enumerate()
        {
            let (mut game, case) = (Game::new(Setup::variable(EVEN, 1)), (scale, index));
            let pose = Transform::from_xyz(0.0, -0.2 * scale.y.abs(), 0.0).with_scale(scale);
            let deck = game.spawn((RigidBody::KinematicPositionBased, shape, pose));
            game.before_tick(move |time: Res<Time>, mut all: Query<&mut Transform>| {
                all.get_mut(deck).unwrap().translation.z += 3.0 * time.delta_secs();
            });
            let rider = game.character([1.0, 0.0, 0.0]);
            game.play(0.5);
            let start = game.snapshot(rider).position;
            game.walk(rider, Vec3::X);
            game.play(1.0);
            let now = game.snapshot(rider);
            assert!(now.is_on_platform && now.position.x > 2.5, "{case:?}: {now:?}");
            assert_near(now.position.z - start.z, 3.0, 1.0e-3, case);
            assert_near(now.position.y, STANDING, 1.0e-3, case);
        }
    }
}

#[test]
fn an_awake_crate_does_not_hop_when_the_origin_shifts() {
    const SHIFT: Vec3 = Vec3::new(0.0, -1024.0, -1024.0);
    let (mut game, hero) = Game::on_floor(Setup::variable(EVEN, 1));
    let floor = game.snapshot(hero).stand_collider.unwrap();
    let load = dynamic(&mut game, [3.0, 0.5, 0.0], [0.5; 3], 10.0);
    game.insert(load, Sleeping::disabled());
    game.play(1.0);
    game.edit::<Character>(hero).shift_origin(SHIFT).unwrap();
    for entity in [floor, load, hero] {
        game.edit::<Transform>(entity).translation += SHIFT;
    }
    game.watch(0.5, |game| assert_near(game.drawn(load).translation.y - SHIFT.y, 0.5, 0.005, ""));
}
