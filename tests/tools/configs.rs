//! Config files as people write them.

use sealegs::{CharacterConfig, CurveData, CurvePoint, JumpConfig};

use crate::{as_saved, fails_with, file};
use testbed::files::{load_config, save_config};

const JSON: &str = r#"// Tuned for the castle.
{
  "maxRunVel": 7, /* whole numbers are fine */
  "jump": { "airJumps": 2.0, "coyote_time": 0.25, },
  "massRatioFallOffCurveData": { "points": [{ "x": 0, "y": 0, "r_out": 1 }, { "x": 1, "y": 1 }] }
}
"#;

const TOML: &str = "# Tuned for the castle.
max_run_vel = 7
massRatioFallOffCurveData.points = [{ x = 0, y = 0, rOut = 1 }, { x = 1, y = 1 }]

[jump]
air_jumps = 2 # a triple jump
coyoteTime = 0.25
";

#[test]
fn a_partial_config_reads_the_same_however_it_is_saved() {
    let curve = CurveData::new([
        CurvePoint::new(0.0, 0.0).with_tangents(0.0, 1.0),
        CurvePoint::new(1.0, 1.0),
    ]);
    let expected = CharacterConfig::default()
        .with_max_run_vel(7.0)
        .with_jump(JumpConfig::default().with_air_jumps(2).with_coyote_time(0.25))
        .with_mass_ratio_fall_off_curve_data(curve);
    for (name, text) in [("a.json", JSON), ("b.JSON", JSON), ("a.toml", TOML), ("b.Toml", TOML)] {
        for bytes in as_saved(text) {
            assert_eq!(load_config::<CharacterConfig>(&file(name, bytes)).unwrap(), expected);
        }
    }
}

#[test]
fn every_setting_has_its_camel_case_name() {
    use serde_json::Value;
    fn camel(value: Value) -> Value {
        let rename = |name: &str| {
            let mut words = name.split('_');
            let first = words.next().unwrap().to_owned();
            words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
        };
        match value {
            Value::Object(fields) => {
                fields.into_iter().map(|(name, value)| (rename(&name), camel(value))).collect()
            }
            Value::Array(items) => items.into_iter().map(camel).collect(),
            other => other,
        }
    }
    let (config, profile) =
        (CharacterConfig::platformer(), sealegs::perch::PerchProfile::default());
    let renamed = camel(serde_json::to_value((&config, &profile)).unwrap());
    assert_eq!(serde_json::from_value(renamed).ok(), Some((config, profile)));
}

#[test]
fn a_saved_config_loads_unchanged() {
    for name in ["saved.json", "saved.toml"] {
        let path = file(name, "");
        save_config(&CharacterConfig::platformer(), &path).unwrap();
        assert_eq!(load_config::<CharacterConfig>(&path).unwrap(), CharacterConfig::platformer());
    }
}

#[test]
fn a_broken_config_is_refused_with_its_cause() {
    let cases: [(&str, &str, &[&str]); 7] = [
        ("half.json", r#"{ "jump": { "airJumps": 1.5 } }"#, &["jump.airJumps", "1.5", "whole"]),
        ("many.toml", "jump.air_jumps = 256", &["jump.air_jumps", "256", "whole", "line 1"]),
        ("type.json", r#"{ "mass": "heavy" }"#, &["mass", "heavy"]),
        ("range.toml", "slope_max_angle = 45", &["slope_max_angle", "45", "radians"]),
        ("list.json", "[1, 2]", &["object"]),
        ("two.json", "{} {}", &["trailing"]),
        ("other.yaml", "mass: 1", &[".json or .toml"]),
    ];
    for (name, text, words) in cases {
        fails_with(load_config::<CharacterConfig>(&file(name, text)), words);
    }
    fails_with(
        load_config::<CharacterConfig>("nowhere.toml".as_ref()),
        &["nowhere.toml", "os error 2"],
    );
}

#[test]
fn an_empty_config_is_refused_however_it_is_saved() {
    let files = [
        ("blank.toml", ""),
        ("note.toml", "# To do\n"),
        ("blank.json", "\n"),
        ("note.json", "// To do\n"),
    ];
    for (name, text) in files {
        for bytes in as_saved(text) {
            fails_with(
                load_config::<CharacterConfig>(&file(name, bytes)),
                &[name, "the file is empty"],
            );
        }
    }
}

#[test]
fn an_unknown_setting_is_given_its_line_and_the_likeliest_name() {
    let cases = [
        ("typo.toml", "mass = 60\njump_vell = 1", "`jump_vell`; did you mean `jump_vel`?"),
        ("typo.toml", "[jump]\njump_vel = 1", "`jump.jump_vel`; did you mean `jump_vel`?"),
        ("typo.toml", "\ncoyote_time = 1", "`coyote_time`; did you mean `jump.coyote_time`?"),
        (
            "typo.toml",
            "[air]\naceleration = 1",
            "`air.aceleration`; did you mean `air.acceleration`?",
        ),
        ("typo.toml", "\n[jmup]\nair_jumps = 1", "`jmup`; did you mean `jump`?"),
        ("typo.toml", "\nhealth = 1", "`health`"),
        (
            "typo.json",
            "/* Hero\n*/ { \"jump\": { \"coyoteTim\": 1 } }",
            "`jump.coyoteTim`; did you mean `jump.coyote_time`?",
        ),
    ];
    for (name, text, end) in cases {
        for bytes in as_saved(text) {
            let error = load_config::<CharacterConfig>(&file(name, bytes)).unwrap_err();
            assert_eq!(
                error.root_cause().to_string(),
                format!("line 2 has the unknown setting {end}")
            );
        }
    }
}
