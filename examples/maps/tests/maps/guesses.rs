//! These tests check what is taken as solid, and how choices change that.

use crate::*;

fn layers(list: &[(&str, &str)]) -> String {
    let layers: String = list.iter().map(|(name, cells)| layer(name, cells)).collect();
    tmx(&(PLAIN.to_owned() + &layers))
}

fn names(list: &[&str]) -> Vec<String> {
    list.iter().map(|&name| name.to_owned()).collect()
}

#[test]
fn the_name_of_a_layer_gives_its_role() {
    for (name, role) in [
        ("SOLIDS", Some(Role::Solid)),
        ("Platforms", Some(Role::Solid)),
        ("Boundaries", Some(Role::Solid)),
        ("one-way collisions", Some(Role::OneWay)),
        ("JumpThru2", Some(Role::OneWay)),
        ("Ladders", Some(Role::Ladder)),
        ("Background walls", None),
        ("Wall_shadows", None),
        ("No collision", None),
        ("Collectibles", None),
    ] {
        let map = read(&layers(&[("Terrain", "1,0,0,0"), (name, "0,0,0,1")]));
        let is_last = |outline: &Outline| matches!(outline, Outline::Box { center: [15.0, _], .. });
        let found = map.shapes.iter().find(|shape| is_last(&shape.outline));
        assert_eq!(found.map(|shape| shape.role), role, "{name}");
    }
}

#[test]
fn a_collision_layer_overrules_layers_that_are_named_like_terrain() {
    let map = read(&layers(&[("Ground", "0,0,1,1"), ("Collision", "0,0,1,0")]));
    assert_eq!(corners(&map, Role::Solid), [[0.0, 10.0]]);
    assert_eq!(
        map.report,
        ["Took as solid: 1 tile in `Collision`.", "Left out: 2 tiles in `Ground`."]
    );
    assert!(!map.is_top_down);
}

#[test]
fn a_floor_under_everything_is_seen_from_above() {
    let map = read(&layers(&[("Ground", "1,1,1,1"), ("Walls", "1,0,0,0")]));
    assert_eq!((corners(&map, Role::Solid), map.is_top_down), (vec![[0.0, 0.0]], true));
}

#[test]
fn the_start_tells_a_floor_from_the_ground() {
    for (y, count, is_top_down) in [(10, 3, false), (16, 1, true)] {
        let player = objects("Things", &format!("<object name='spawn' x='15' y='{y}'/>"));
        let body = [PLAIN, &layer("Ground", "0,0,1,1"), &layer("Walls", "1,0,0,0"), &player];
        let map = read(&tmx(&body.concat()));
        assert_eq!((map.shapes.len(), map.is_top_down), (count, is_top_down));
    }
}

#[test]
fn an_object_can_opt_out_of_its_layer() {
    let body = r#"<object width="1" height="1"/><object name="Hero" x="4" width="2" height="2"/>
        <object type="water" width="3" height="3"/><object width="4" height="4">
        <properties><property name="solid" type="bool" value="false"/></properties></object>"#;
    let map = read(&tmx(&objects("Collision", body)));
    assert_eq!((solids(&map), map.start), (vec![[0.0, 0.0, 1.0, 1.0]], Some([5.0, 1.0])));
}

#[test]
fn nameless_objects_are_solid_only_if_nothing_else_is() {
    let plain = objects("Object Layer 1", r#"<object width="3" height="3"/>"#);
    assert_eq!(solids(&read(&tmx(&plain))), [[0.0, 0.0, 3.0, 3.0]]);
    let map = read(&tmx(&[PLAIN, &plain, &layer("Walls", "1,0,0,0")].concat()));
    assert_eq!(solids(&map), [[0.0, 0.0, 10.0, 10.0]]);
}

#[test]
fn choices_override_the_guesses() {
    let text =
        layers(&[("Collision", "1,0,0,0"), ("A", "0,1,0,0"), ("B", "0,0,1,0"), ("C", "0,0,0,1")]);
    let choices = Choices {
        solid: names(&["a"]),
        one_way: names(&["B"]),
        ladder: names(&["c"]),
        ignore: names(&["COLLISION"]),
    };
    let map = read_with(&[("map", &text)], &choices).unwrap();
    assert_eq!(corners(&map, Role::Solid), [[10.0, 0.0]]);
    assert_eq!(corners(&map, Role::OneWay), [[0.0, 10.0]]);
    assert_eq!(corners(&map, Role::Ladder), [[10.0, 10.0]]);
}

#[test]
fn a_wrong_choice_is_an_error() {
    let text = layers(&[("Collision", "1,0,0,0")]);
    let error = |choices| format!("{:#}", read_with(&[("map", &text)], &choices).unwrap_err());
    let message = error(Choices { solid: names(&["Rock"]), ..Choices::default() });
    assert!(message.contains("nothing is named `Rock`. The names are `Collision`"), "{message}");
    let both = names(&["collision"]);
    let message = error(Choices { solid: both.clone(), ignore: both, ..Choices::default() });
    assert!(message.contains("two roles"), "{message}");
}
