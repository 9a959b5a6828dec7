//! Each bad argument gets an error that names it, and changes nothing.

use super::stage::*;
use crate::rig::*;

type Call = fn(&mut Rig, Vector) -> Result<(), Error>;

#[track_caller]
fn assert_names(result: Result<(), Error>, name: &str) {
    let Err(Error::Invalid { field, .. }) = result else { panic!("{name} was accepted") };
    assert_eq!(field, name);
}

#[test]
fn a_value_that_is_out_of_range_is_refused_by_name() {
    fn push() -> LayeredMove {
        LayeredMove::add(Vector::X, 1.0)
    }
    let calls: [(&str, Call); 14] = [
        ("from", |rig, bad| rig.probe_move(&rig.world, bad, Vector::X).map(drop)),
        ("translation", |rig, bad| rig.probe_move(&rig.world, Vector::Y, bad).map(drop)),
        ("from", |rig, bad| rig.cast(&rig.world, bad, Vector::X).map(drop)),
        ("translation", |rig, bad| rig.cast(&rig.world, Vector::Y, bad).map(drop)),
        ("delta", |rig, bad| rig.character.translate(&rig.world, bad).map(drop)),
        ("delta", |rig, bad| rig.shift_origin(bad)),
        ("move.velocity", |rig, bad| rig.add_move(LayeredMove::replace(bad, 1.0)).map(drop)),
        ("move.seconds", |rig, bad| rig.add_move(LayeredMove::add(Vector::X, bad.x)).map(drop)),
        ("move.gravity_scale", |rig, bad| rig.add_move(push().with_gravity_scale(bad.x)).map(drop)),
        ("move.finish_velocity", |rig, bad| {
            rig.add_move(push().with_finish_velocity(bad)).map(drop)
        }),
        ("external_acceleration", |rig, bad| rig.set_external_acceleration(bad)),
        ("water_level", |rig, bad| rig.set_water_level(Some(bad.x))),
        ("local_pose", |rig, bad| {
            let deck = rig.snapshot().stand_body.unwrap();
            rig.mount(deck, Pose::from_translation(bad))
        }),
        ("local_pose", |rig, bad| {
            let deck = rig.snapshot().stand_body.unwrap();
            rig.mount(deck, Pose::from_rotation(Rotation::from_vec4(bad.extend(1.0))))
        }),
    ];
    let mut stage = Setting { hertz: 60.0, deck: Some(Way::default()) }.floor();
    let before = stage.sync_state();
    for (name, call) in calls {
        for bad in [f32::NAN, f32::INFINITY, -1.0e12, f32::MAX] {
            assert_names(call(&mut stage, Vector::X * bad), name);
            assert_eq!(stage.sync_state(), before);
        }
    }
    assert_names(stage.add_move(LayeredMove::add(Vector::X, -0.1)).map(drop), "move.seconds");
    assert_names(stage.cast(&stage.world, Vector::Y, Vector::X * 3001.0).map(drop), "translation");
}

#[test]
fn one_layered_move_too_many_is_refused() {
    let mut rig = Rig::on_floor();
    let ids: Vec<_> =
        (0..8).map(|_| rig.add_move(LayeredMove::add(Vector::X, 1.0)).unwrap()).collect();
    let before = rig.sync_state();
    let error = rig.add_move(LayeredMove::replace(Vector::Y, 1.0)).unwrap_err();
    assert_eq!(error.to_string(), "`moves` is 9, but must be at most 8 at once");
    assert_eq!(rig.sync_state(), before);
    assert!(rig.cancel_move(ids[3]));
    assert!(!ids.contains(&rig.add_move(LayeredMove::add(Vector::X, 1.0)).unwrap()));
}

#[test]
fn a_stale_handle_is_refused_by_the_next_step_and_withdrawn() {
    let mut stage = Setting { hertz: 60.0, deck: Some(Way::default()) }.floor();
    let Stage { rig, body: deck } = &mut stage;
    let (gone, own) = (rig.deck([], shuttle), rig.character.attach_body(&mut rig.world));
    rig.world.remove_body(gone);
    rig.body(RigidBodyBuilder::fixed(), []);
    assert_names(rig.mount(own, Pose::IDENTITY), "body");
    assert_names(rig.mount(RigidBodyHandle::invalid(), Pose::IDENTITY), "body");
    for _ in 0..2 {
        let before = rig.sync_state();
        rig.mount(gone, Pose::IDENTITY).unwrap();
        assert_names(rig.character.step(&mut rig.world, 1.0 / 60.0), "mount.body");
        rig.set_reference_body(Some(gone));
        assert_names(rig.character.step(&mut rig.world, 1.0 / 60.0), "reference_body");
        assert_eq!(rig.sync_state(), before);
        // The second round starts with a seat and a reference, which must be kept.
        rig.mount(*deck, at(0.0, 2.0, 0.0)).unwrap();
        rig.set_reference_body(Some(*deck));
        assert_eq!(rig.tick().mode, Mode::Mounted);
    }

    let faller = CharacterController::new(CharacterConfig::default(), [0.0, 50.0, 0.0]).unwrap();
    let mut crowd = vec![faller; 100];
    [70, 40].into_iter().for_each(|index| crowd[index].set_reference_body(Some(gone)));
    assert_names(step_all(&mut crowd, &mut rig.world, 0.1), "controllers[40].reference_body");
    assert_eq!(crowd.iter().filter(|one| one.snapshot().is_falling).count(), 98);
    assert_eq!(step_all(&mut crowd, &mut rig.world, 0.1), Ok(()));
}
