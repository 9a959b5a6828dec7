//! These tests check LDtk projects.

use serde_json::{Value, json};

use crate::*;

/// Makes a level of 2 by 2 cells, each 8 pixels square.
fn level(x: i32, y: i32, cells: [u32; 4]) -> Value {
    json!({"identifier": "Level", "worldX": x, "worldY": y, "pxWid": 16, "pxHei": 16,
        "layerInstances": [{"__identifier": "Grid", "__type": "IntGrid", "__cWid": 2, "__cHei": 2,
            "__gridSize": 8, "intGridCsv": cells}]})
}

fn project(layout: &str, levels: &[Value]) -> Value {
    let values = json!([{"value": 1, "identifier": null}, {"value": 3, "identifier": "Ladder"},
        {"value": 2, "identifier": "deep_water"}, {"value": 4, "identifier": "platform"}]);
    json!({"defs": {"layers": [{"identifier": "Grid", "intGridValues": values}]},
        "worldLayout": layout, "levels": levels, "worlds": []})
}

#[test]
fn the_names_of_values_give_their_roles() {
    let text = project("Free", &[level(100, -50, [1, 2, 3, 4])]).to_string();
    let map = read_all(&[("world.json", &text)]);
    assert_eq!(solids(&map), [[100.0, -50.0, 8.0, 8.0]]);
    assert_eq!(corners(&map, Role::Ladder), [[100.0, -42.0]]);
    assert_eq!(corners(&map, Role::OneWay), [[108.0, -42.0]]);
    assert_eq!((map.tile_size, map.is_top_down), (8.0, false));
    assert_eq!(map.report[0], "Took as solid: 1 cell marked `Grid:1` in `Grid`.");
    assert_eq!(map.report[3], "Left out: 1 cell marked `deep_water` in `Grid`.");

    let choices = Choices { solid: vec!["grid:2".into()], ..Choices::default() };
    assert_eq!(solids(&read_with(&[("map", &text)], &choices).unwrap()).len(), 2);
}

#[test]
fn linear_layouts_put_levels_in_order() {
    let levels = [level(-1, -1, [1, 0, 0, 0]), level(-1, -1, [1, 0, 0, 0])];
    for (layout, second) in [("LinearHorizontal", [16.0, 0.0]), ("LinearVertical", [0.0, 16.0])] {
        let map = read(&project(layout, &levels).to_string());
        assert_eq!(corners(&map, Role::Solid), [[0.0, 0.0], second]);
    }
}

#[test]
fn worlds_and_depths_lie_side_by_side() {
    let (ground, mut cellar) = (level(0, 0, [1, 0, 0, 0]), level(0, 0, [0, 0, 1, 0]));
    cellar["worldDepth"] = json!(-1);
    let mut project = project("", &[]);
    project["worlds"] = json!([{"worldLayout": "GridVania", "levels": [cellar, ground]},
        {"worldLayout": "Free", "levels": [level(-80, 3, [1, 0, 0, 0])]}]);
    let map = read(&project.to_string());
    assert_eq!(corners(&map, Role::Solid), [[0.0, 0.0], [272.0, 8.0], [544.0, 3.0]]);
}

#[test]
fn an_external_level_brings_its_offsets_and_its_player() {
    let mut full = level(100, 0, [0, 1, 0, 0]);
    full["layerInstances"][0]["__pxTotalOffsetY"] = json!(3);
    full["layerInstances"].as_array_mut().unwrap().push(json!({"__identifier": "Entities",
        "__type": "Entities", "__cWid": 2, "__cHei": 2, "__gridSize": 8, "__pxTotalOffsetX": 1,
        "entityInstances": [{"__identifier": "PlayerStart", "__pivot": [0.5, 1],
            "px": [4, 16], "width": 6, "height": 10}]}));
    let mut stub = full.clone();
    stub["layerInstances"] = Value::Null;
    stub["externalRelPath"] = json!("world\\0.ldtkl");
    let (project, full) = (project("Free", &[stub]).to_string(), full.to_string());
    let map = read_all(&[("a/world.ldtk", &project), ("a/world/0.ldtkl", &full)]);
    assert_eq!(solids(&map), [[108.0, 3.0, 8.0, 8.0]]);
    assert_eq!(map.start, Some([105.0, 11.0]));
    assert_refused(&[("world.ldtk", &project)], "0.ldtkl");
    assert_refused(&[("0.ldtkl", &full)], "open the project");
}

#[test]
fn a_tag_makes_a_tile_solid() {
    let mut level = level(0, 0, [0; 4]);
    level["layerInstances"][0] = json!({"__identifier": "Art", "__type": "Tiles", "__cWid": 2,
        "__cHei": 2, "__gridSize": 8, "__tilesetDefUid": 9,
        "gridTiles": [{"px": [0, 0], "t": 4}, {"px": [8, 0], "t": 5}]});
    let mut project = project("Free", &[level]);
    project["defs"]["tilesets"] =
        json!([{"uid": 9, "enumTags": [{"enumValueId": "Solid", "tileIds": [5]}]}]);
    assert_eq!(solids(&read(&project.to_string())), [[8.0, 0.0, 8.0, 8.0]]);
}

#[test]
fn an_empty_or_misshapen_grid_is_refused() {
    let refuse = |key: &str, value: u32, cause| {
        let mut level = level(0, 0, [0; 4]);
        level["layerInstances"][0][key] = json!(value);
        assert_refused(&[("map", &project("Free", &[level]).to_string())], cause);
    };
    refuse("__cWid", 2, "nothing in it is solid");
    refuse("__cWid", 0, "4 cells for a size of 0 by 2");
    refuse("__cHei", 20_000_000, "limit of 32000000 cells");
    refuse("__gridSize", 0, "tiles have no size");
}
