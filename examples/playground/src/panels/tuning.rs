//! The right panel: presets, the config's file, and a control for each setting.

use eframe::egui::{self, Button, RichText, Slider, SliderClamping, Ui};
use sealegs::rapier3d::prelude::Vector;
use sealegs::{CharacterConfig, Steering};

use super::curve;
use super::settings::{Control, GROUPS, Setting};
use crate::platform::Files;
use crate::session::{CONFIG_EXTENSIONS, Job, Session, every_move};

pub fn show(ui: &mut Ui, session: &mut Session) {
    let mut config = session.game.player.config().clone();
    ui.heading("Tuning");
    choose_preset(ui, &mut config);
    load_and_save(ui, session);
    ui.separator();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, (name, settings)) in GROUPS.iter().enumerate() {
            let header = egui::CollapsingHeader::new(RichText::new(*name).strong());
            header.default_open(index == 0).show_unindented(ui, |ui| {
                settings.iter().for_each(|setting| edit(ui, setting, &mut config));
            });
        }
    });
    if config != *session.game.player.config() {
        session.attempt(|session| session.retune(config));
    }
}

fn choose_preset(ui: &mut Ui, config: &mut CharacterConfig) {
    let presets = [
        ("Every move", every_move()),
        ("Default", CharacterConfig::default()),
        ("Platformer", CharacterConfig::platformer()),
        ("First person", CharacterConfig::first_person()),
        ("Third person", CharacterConfig::third_person()),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.weak("Presets");
        for (name, preset) in presets {
            if ui.add(Button::new(name).selected(*config == preset)).clicked() {
                *config = preset;
            }
        }
    });
}

fn load_and_save(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        if ui.button("Load…").clicked()
            && let Some(files) = Files::pick("Configs", &CONFIG_EXTENSIONS)
        {
            session.queue(Job::Open(files));
        }
        if ui.button("Save").clicked() {
            session.attempt(Session::save_config);
        }
        ui.weak("as");
        ui.text_edit_singleline(&mut session.config_name)
            .on_hover_text("A name that ends in .toml or .json.");
    });
}

fn edit(ui: &mut Ui, setting: &Setting, config: &mut CharacterConfig) {
    let Setting { key, label, hint, ref control } = *setting;
    let name = match *control {
        Control::Switch(field) => ui.checkbox(field(config), label),
        Control::SideOn(field) => {
            let mut is_locked = field(config).is_some();
            let checkbox = ui.checkbox(&mut is_locked, label);
            if checkbox.changed() {
                *field(config) = is_locked.then_some(Vector::Z);
            }
            checkbox
        }
        _ => ui.label(label),
    };
    name.on_hover_text(format!("This is `{key}` in code and in a config file."));
    ui.spacing_mut().slider_width = 170.0;
    match *control {
        Control::Number(field, unit, low, high) => slide(ui, field(config), 1.0, unit, [low, high]),
        Control::Degrees(field, unit, low, high) => {
            slide(ui, field(config), 1.0_f32.to_degrees(), unit, [low, high]);
        }
        Control::Count(field, most) => {
            ui.add(Slider::new(field(config), 0..=most).clamping(SliderClamping::Never));
        }
        Control::Steering(field) => {
            let ways = [
                (Steering::Free, "Free"),
                (Steering::AlongFacing, "Horse"),
                (Steering::Tank, "Tank"),
            ];
            ui.horizontal(|ui| {
                ways.map(|(way, name)| ui.selectable_value(field(config), way, name))
            });
        }
        Control::Curve(field) => curve::edit(ui, field(config)),
        Control::Switch(_) | Control::SideOn(_) => {}
    }
    ui.label(RichText::new(hint).small().weak());
    ui.add_space(5.0);
}

/// Shows a slider for `value` times `factor`. A typed number may be outside the slider's range.
fn slide(ui: &mut Ui, value: &mut f32, factor: f32, unit: &str, [low, high]: [f32; 2]) {
    let mut shown = *value * factor;
    let slider = Slider::new(&mut shown, low..=high)
        .clamping(SliderClamping::Never)
        .update_while_editing(false)
        .custom_formatter(|number, _| {
            let precision = if number.abs() < 100.0 { 1e3 } else { 1.0 };
            ((number * precision).round() / precision).to_string()
        })
        .suffix(unit);
    if ui.add(slider).changed() {
        *value = shown / factor;
    }
}
