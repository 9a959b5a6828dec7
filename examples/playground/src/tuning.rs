//! Live sliders for the config. They are made from its serde form, so none is ever missing.

use std::path::PathBuf;

use anyhow::Result;
use kiss3d::egui::{self, Slider, SliderClamping, Ui};
use sealegs::rapier3d::prelude::Vector;
use sealegs::{BakedCurve, CharacterConfig, CharacterController, CurveData, CurvePoint};
use serde_json::{Map, Value};

use crate::files::{load_config, save_config};

pub struct Tuning {
    path: String,
    /// What the last change, load or save had to say.
    status: String,
}

impl Tuning {
    pub fn new(path: PathBuf) -> Self {
        Self { path: path.display().to_string(), status: String::new() }
    }

    pub fn show(&mut self, context: &egui::Context, character: &mut CharacterController) {
        let window = egui::Window::new("Tuning").anchor(egui::Align2::RIGHT_TOP, [-8.0, 8.0]);
        window.default_height(560.0).vscroll(true).show(context, |ui| {
            if let Err(error) = self.edit(ui, character) {
                self.status = format!("{error:#}");
            }
        });
    }

    fn edit(&mut self, ui: &mut Ui, character: &mut CharacterController) -> Result<()> {
        let mut config = character.config().clone();
        let (load, save) = ui
            .horizontal(|ui| {
                ui.add(egui::TextEdit::singleline(&mut self.path).desired_width(170.0));
                (ui.button("Load").clicked(), ui.button("Save").clicked())
            })
            .inner;
        ui.label(&self.status);
        ui.horizontal(|ui| choose_preset(ui, &mut config));
        ui.collapsing("fall-off curve", |ui| {
            edit_curve(ui, &mut config.mass_ratio_fall_off_curve_data)
        });
        let mut is_locked = config.movement.locked_axis.is_some();
        if ui.checkbox(&mut is_locked, "side-on: never move along Z").changed() {
            config.movement.locked_axis = is_locked.then_some(Vector::Z);
        }
        let mut tree = serde_json::to_value(&config)?;
        if let Value::Object(fields) = &mut tree {
            edit_group(ui, fields, &serde_json::to_value(CharacterConfig::default())?);
        }
        config =
            if load { load_config(self.path.as_ref())? } else { serde_json::from_value(tree)? };
        if config != *character.config() {
            character.set_config(config)?;
            self.status.clear();
        }
        if save {
            save_config(character.config(), self.path.as_ref())?;
        }
        if load || save {
            self.status = format!("{} {}", if save { "Saved" } else { "Loaded" }, self.path);
        }
        Ok(())
    }
}

fn choose_preset(ui: &mut Ui, config: &mut CharacterConfig) {
    let presets = [
        ("default", CharacterConfig::default()),
        ("platformer", CharacterConfig::platformer()),
        ("first person", CharacterConfig::first_person()),
        ("third person", CharacterConfig::third_person()),
    ];
    for (name, preset) in presets {
        if ui.button(name).clicked() {
            *config = preset;
        }
    }
}

fn edit_group(ui: &mut Ui, fields: &mut Map<String, Value>, defaults: &Value) {
    for (name, value) in fields {
        let label = name.replace('_', " ");
        match value {
            Value::Bool(is_on) => _ = ui.checkbox(is_on, label),
            Value::Number(number) => {
                let (is_whole, mut amount) = (number.is_u64(), number.as_f64().unwrap_or_default());
                let top = if is_whole {
                    5.0
                } else {
                    (3.0 * defaults[name].as_f64().unwrap_or_default()).max(1.0)
                };
                let slider =
                    Slider::new(&mut amount, 0.0..=top).clamping(SliderClamping::Never).text(label);
                if ui
                    .add(if is_whole { slider.integer() } else { slider.max_decimals(3) })
                    .changed()
                {
                    *value = if is_whole { (amount as u8).into() } else { amount.into() };
                }
            }
            Value::Object(group) if !group.contains_key("points") => {
                ui.collapsing(label, |ui| edit_group(ui, group, &defaults[name]));
            }
            _ => {}
        }
    }
}

fn edit_curve(ui: &mut Ui, curve: &mut CurveData) {
    let (area, painter) = ui.allocate_painter(egui::vec2(240.0, 90.0), egui::Sense::hover());
    painter.rect_filled(area.rect, 2.0, egui::Color32::from_gray(16));
    if let Ok(baked) = BakedCurve::new(curve) {
        let place =
            |x: f32| area.rect.shrink(4.0).lerp_inside(egui::vec2(x, 1.0 - baked.evaluate(x)));
        painter.line(
            (0..=60).map(|step| place(step as f32 / 60.0)).collect(),
            (2.0, egui::Color32::GOLD),
        );
    }
    for point in &mut curve.points {
        ui.separator();
        ui.add(
            Slider::new(&mut point.x, 0.0..=1.0).clamping(SliderClamping::Never).text("mass ratio"),
        );
        ui.add(
            Slider::new(&mut point.y, 0.0..=1.0).clamping(SliderClamping::Never).text("reaction"),
        );
        ui.horizontal(|ui| {
            for (name, value) in [
                ("r in ", &mut point.r_in),
                ("out ", &mut point.r_out),
                ("w in ", &mut point.w_in),
                ("out ", &mut point.w_out),
            ] {
                ui.add(egui::DragValue::new(value).speed(0.01).prefix(name));
            }
        });
    }
    ui.horizontal(|ui| {
        if let [.., a, b] = curve.points[..]
            && ui.button("Add a point").clicked()
        {
            curve.points.insert(
                curve.points.len() - 1,
                CurvePoint::new(0.5 * (a.x + b.x), 0.5 * (a.y + b.y)),
            );
        }
        if curve.points.len() > 2 && ui.button("Remove one").clicked() {
            curve.points.remove(curve.points.len() - 2);
        }
    });
}
