//! The part of a collider that is underfoot or touched, and the other things that a game reads
//! back.

use super::stage::*;
use crate::rig::*;

/// Walks along +X at z = 0.25, and checks the part underfoot wherever the feet are clear of a seam.
fn walk_over(floor: &ColliderBuilder, expected: impl Fn(Vector) -> Part) {
    each_setting(|setting| {
        let mut stage = setting.stage([floor.clone()], |_| {});
        let Stage { rig, .. } = &mut stage;
        rig.character.translate(&rig.world, [-3.5, 0.0, 0.25]).unwrap();
        stage.drive(Vector::X * 3.0);
        for _ in 0..stage.ticks(2.3) {
            let (now, place) = (stage.tick(), stage.place());
            let [behind, ahead] = [-0.02, 0.02].map(|x| expected(place + Vector::X * x));
            if behind == ahead {
                assert_eq!((now.stand_part, stage.contacts()[0].part), (Some(ahead), Some(ahead)));
            }
        }
        stage.jump();
        assert_eq!(stage.tick().stand_part, None);
    });
}

#[test]
fn the_snapshot_names_the_triangle_underfoot() {
    let floor = grid(5, 1.0);
    let mesh = floor.shape.as_trimesh().unwrap();
    walk_over(&floor, |place| {
        let distance =
            |index: &u32| mesh.triangle(*index).distance_to_local_point(flat(place), true);
        let nearest =
            (0..mesh.indices().len() as u32).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        Part::Triangle(nearest.unwrap())
    });
}

#[test]
fn the_snapshot_names_the_child_underfoot() {
    let tile = |i: i32| (at(i as f32 - 4.5, -0.5, 0.0), SharedShape::cuboid(0.5, 0.5, 2.0));
    let floor = ColliderBuilder::compound((0..10).map(tile).collect());
    walk_over(&floor, |place| Part::Child((place.x + 5.0) as u32));
}

#[test]
fn the_snapshot_names_the_cell_underfoot() {
    let floor = ColliderBuilder::heightfield(Array2::zeros(4, 11), v(10.0, 1.0, 3.0));
    walk_over(&floor, |place| Part::Cell { row: 1, column: (place.x + 5.0) as u32 });
}

#[test]
fn the_snapshot_names_the_voxel_underfoot() {
    let cells: Vec<_> = (-9..9).flat_map(|x| [-1, 0].map(|z| IVector::new(x, -1, z))).collect();
    let floor = ColliderBuilder::voxels(Vector::ONE, &cells);
    walk_over(&floor, |place| Part::Voxel(IVector::new(place.x.floor() as i32, -1, 0)));
}

#[test]
fn a_contact_with_a_wall_names_its_part_and_a_plain_box_has_none() {
    let panel = |z: f32| (at(1.0, 1.0, z), SharedShape::cuboid(0.1, 1.0, 0.5));
    let wire = ColliderBuilder::polyline(
        vec![v(-1.0, 1.0, -3.0), v(-1.0, 1.0, -1.0), v(-1.0, 1.0, 1.0)],
        None,
    );
    each_setting(|setting| {
        let panels = ColliderBuilder::compound([-2.0, -1.0, 0.0].map(panel).to_vec());
        let mut stage = setting.floor_and([panels, wire.clone()]);
        for (heading, part) in [(Vector::X, Part::Child(2)), (Vector::NEG_X, Part::Segment(1))] {
            stage.go(heading, 3.0);
            assert_eq!(stage.run(1.0).stand_part, None);
            let parts: Vec<_> = stage.contacts().iter().map(|contact| contact.part).collect();
            assert_eq!(parts, [None, Some(part)]);
        }
    });
}

#[test]
fn a_slide_down_a_steep_face_is_in_the_snapshot() {
    each_setting(|setting| {
        let mut stage = setting.floor_and([ramp(Vector::X, 60.0, 9.0)]);
        assert_eq!((stage.snapshot().is_sliding, stage.snapshot().slide_normal), (false, None));
        stage.lift_to([0.0, 6.0, 0.0]);
        stage.lift_to([3.5, 6.0, 0.0]);
        assert!(!stage.tick().is_sliding);
        let sliding = stage.until(1.0, |_, now| now.is_sliding);
        near_point(sliding.slide_normal.unwrap(), [-0.75_f32.sqrt(), 0.5, 0.0], 1e-4);
        let mut flyer = stage.character.clone();
        flyer.set_locomotion(Locomotion::Fly);
        assert!(!flyer.snapshot().is_sliding);
        let landed = stage.until(3.0, |_, now| !now.is_sliding);
        assert!(landed.is_on_ground && landed.slide_normal.is_none());
    });
}

#[test]
fn all_that_is_set_can_be_read_back() {
    let mut rig = Rig::on_floor();
    let (ship, input) = (rig.deck([], shuttle), MovementInput::default().with_crouch(true));
    let (filter, knock) =
        (Filter::default().with_ignored_body(ship), LayeredMove::add(Vector::X, 2.0));
    rig.set_movement(input);
    rig.set_forward_direction([0.0, -3.0, 4.0]);
    rig.set_step_order(StepOrder::AfterWorld);
    rig.set_filter(filter);
    rig.set_locomotion(Locomotion::Manual);
    rig.set_gravity(Vector::NEG_Y).unwrap();
    rig.set_water_velocity(Vector::Z).unwrap();
    rig.set_water_level(Some(2.0)).unwrap();
    rig.set_external_acceleration(Vector::X).unwrap();
    rig.set_facing(Vector::X * 2.0).unwrap();
    rig.set_velocity(Vector::Y).unwrap();
    assert_eq!((rig.velocity(), rig.facing()), (Vector::Y, Vector::X));
    let id = rig.add_move(knock).unwrap();
    rig.set_reference_body(Some(ship));
    rig.mount(ship, at(1.0, 2.0, 3.0)).unwrap();
    assert_eq!((rig.movement(), rig.filter()), (input, filter));
    near_point(rig.forward_direction(), [0.0, -0.6, 0.8], 1e-6);
    assert_eq!((rig.step_order(), rig.locomotion()), (StepOrder::AfterWorld, Locomotion::Manual));
    assert_eq!((rig.gravity(), rig.water_level()), (Some(Vector::NEG_Y), Some(2.0)));
    assert_eq!((rig.water_velocity(), rig.external_acceleration()), (Vector::Z, Vector::X));
    assert_eq!((rig.seat(), rig.reference_body()), (Some((ship, at(1.0, 2.0, 3.0))), Some(ship)));
    assert_eq!(rig.moves().collect::<Vec<_>>(), [(id, knock)]);
}

#[test]
fn the_position_in_double_precision_shows_a_move_that_an_f32_cannot() {
    let mut rig = Rig::new([1.0e6, 0.0, 0.0]);
    rig.character.translate(&rig.world, Vector::X * 0.001).unwrap();
    assert_eq!(rig.snapshot().position.x, 1.0e6);
    assert!((rig.position_f64().x - 1_000_000.001).abs() < 1e-8);
}

#[test]
fn events_and_contacts_survive_json_and_postcard() {
    let mut stage =
        Setting { hertz: 60.0, deck: Some(Way::default()) }.stage([grid(5, 1.0)], |_| {});
    stage.apex(|rig| rig.feet().y);
    let sent = (stage.log.clone(), stage.contacts().to_vec());
    assert!(sent.0.len() >= 5 && sent.1[0].part.is_some());
    assert_eq!(
        serde_json::from_str(&serde_json::to_string(&sent).unwrap()).ok(),
        Some(sent.clone())
    );
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&sent).unwrap()), Ok(sent));
}
