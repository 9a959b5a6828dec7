//! These tests check Tiled's JSON, alone and mixed with XML.

use serde_json::{Value, json};

use crate::*;

fn tmj(tilesets: Value, layers: Value) -> String {
    let map = json!({"type": "map", "orientation": "orthogonal", "width": 2, "height": 2,
        "tilewidth": 10, "tileheight": 10, "infinite": false,
        "tilesets": tilesets, "layers": layers});
    format!("{map:#}")
}

fn cells(data: Value) -> Value {
    json!([{"type": "tilelayer", "name": "Tiles", "width": 2, "height": 2, "data": data}])
}

#[test]
fn objects_are_the_same_in_json_and_in_xml() {
    let xml = r#"<object x="1" y="2" width="3" height="4" rotation="10" name="&lt;a&gt;"/>
        <object x="1" y="2" width="3" height="4"><ellipse/></object>
        <object x="1" y="2" type="platform"><polyline points="0,0 7.5,0"/></object>
        <object x="1" y="2"><polygon points="0,0 7,0 0,-7"/></object>
        <object x="8" y="9" name="Player"><point/></object>"#;
    let list = json!([
        {"x": 1, "y": 2, "width": 3, "height": 4, "rotation": 10, "name": "<a>", "visible": true},
        {"x": 1, "y": 2, "width": 3, "height": 4, "ellipse": true},
        {"x": 1, "y": 2, "class": "platform", "polyline": [{"x": 0, "y": 0}, {"x": 7.5, "y": 0}]},
        {"x": 1, "y": 2, "polygon": [{"x": 0, "y": 0}, {"x": 7, "y": 0}, {"x": 0, "y": -7}]},
        {"x": 8, "y": 9, "name": "Player", "point": true},
    ]);
    let layers = json!([{"type": "objectgroup", "name": "Collision", "objects": list}]);
    let map = read(&tmj(json!([]), layers));
    assert_eq!(map, read(&tmx(&objects("Collision", xml))));
    assert_eq!((map.shapes.len(), map.shapes[2].role), (4, Role::OneWay));
    assert_eq!(map.start, Some([8.0, 9.0]));
}

#[test]
fn either_kind_of_map_takes_either_kind_of_tileset() {
    let tsx = r#"<tileset tilewidth="10" tileheight="10"><tile id="1"><objectgroup>
        <object y="6" width="10" height="4"/></objectgroup></tile></tileset>"#;
    let tsj = json!({"type": "tileset", "tilewidth": 10, "tileheight": 10, "image": "a.png",
        "tiles": [{"id": 1, "objectgroup": {"objects": [{"y": 6, "width": 10, "height": 4}]}}]});
    let xml = tmx(&(r#"<tileset firstgid="5" source="set"/>"#.to_owned() + &layer("", "5,6,0,0")));
    let json = tmj(json!([{"firstgid": 5, "source": "set"}]), cells(json!([5, 6, 0, 0])));
    for map in [&xml, &json] {
        for tileset in [tsx, &tsj.to_string()] {
            let map = read_all(&[("map", map), ("set", tileset)]);
            assert_eq!(solids(&map), [[10.0, 6.0, 10.0, 4.0]]);
        }
    }
}

#[test]
fn tiles_have_properties_in_the_old_and_the_new_layout() {
    let old = json!([{"firstgid": 1, "tilewidth": 10, "tileheight": 10,
        "tiles": {"0": {"type": "a"}}, "tileproperties": {"1": {"collides": true}}}]);
    let new = json!([{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "tiles": [{"id": 1,
        "properties": [{"name": "body", "type": "class", "value": {"collides": true}}]}]}]);
    for tilesets in [old, new] {
        let map = read(&tmj(tilesets, cells(json!([1, 1, 1, 2]))));
        assert_eq!(solids(&map), [[10.0, 10.0, 10.0, 10.0]]);
    }
}

#[test]
fn chunks_groups_and_templates_are_read() {
    let tileset = json!([{"firstgid": 1, "tilewidth": 10, "tileheight": 10}]);
    let layers = json!([{"type": "group", "name": "Solids", "offsetx": 5, "layers": [
        {"type": "tilelayer", "width": 16, "height": 16, "encoding": "base64", "compression": "",
            "chunks": [{"x": -2, "y": 3, "width": 1, "height": 1, "data": "AQAAAA=="}]},
        {"type": "objectgroup", "objects": [{"template": "box.tj", "x": 1, "y": 2}]},
    ]}]);
    let template = r#"{"type": "template", "object": {"width": 3, "height": 4}}"#;
    let map = read_all(&[("map.tmj", &tmj(tileset, layers)), ("box.tj", template)]);
    assert_eq!(solids(&map), [[-15.0, 30.0, 10.0, 10.0], [6.0, 2.0, 3.0, 4.0]]);
}
