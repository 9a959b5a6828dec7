//! The panel with the presets, the config's file, and a control for each setting.

use anyhow::{Context, Result, ensure};
use eframe::egui::{self, Button, RichText, Sides, Ui};
use sealegs::rapier3d::prelude::Vector;
use sealegs::{CharacterConfig, Steering};

use super::number::{self, Number};
use super::settings::{Control, Field, GROUPS, Setting};
use super::{add_hint, curve, line, slider};
use crate::app::App;
use crate::opening::CONFIG_EXTENSIONS;
use crate::plane::Build;
use crate::platform::Files;
use crate::session::{Job, Session};
use testbed::plane::scene::Body;

const GRAVITY: f32 = 9.81;

pub fn show(ui: &mut Ui, App { session, .. }: &mut App) {
    if session.plane.is_some() {
        return show_planar(ui, session);
    }
    let preset = choose_preset(ui, session);
    let is_saved = ui.horizontal(|ui| {
        load(ui, session);
        let is_saved = ui.button("Save").clicked();
        ui.weak("as");
        ui.add(line(&mut session.config_name).desired_width(f32::INFINITY))
            .on_hover_text("A name that ends in .toml or .json.");
        is_saved
    });
    ui.separator();
    let mut config = session.game.player.config().clone();
    for (index, (name, settings)) in GROUPS.iter().enumerate() {
        let header = egui::CollapsingHeader::new(RichText::new(*name).strong());
        header.default_open(index == 0).show_unindented(ui, |ui| {
            for setting in *settings {
                let Some(outcome) = edit(ui, setting, &mut config) else { continue };
                session
                    .notice
                    .take_if(|refusal| refusal.text.starts_with(&format!("“{}”", setting.label)));
                session.attempt(|_| outcome);
            }
        });
    }
    // A click on a preset or on “Save” may be what made a field give up its number, so these come last.
    session.notice.take_if(|notice| preset.is_some() && notice.cure.is_none());
    let config = preset.unwrap_or(config);
    if config != *session.game.player.config() {
        session.attempt(|session| Ok(session.game.player.set_config(config)?));
    }
    if is_saved.inner {
        session.attempt(Session::save_config);
    }
}

fn show_planar(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        for (name, body) in [("Box", Body::Box), ("Capsule", Body::Capsule)] {
            if ui.add(Button::new(name).selected(session.build == Build::Preset(body))).clicked() {
                session.attempt(|session| session.rebuild(Build::Preset(body)));
            }
        }
        load(ui, session);
    });
    add_hint(ui, "In two dimensions, choose a body, or load a config in which a metre is a tile.");
}

fn choose_preset(ui: &mut Ui, session: &Session) -> Option<CharacterConfig> {
    let presets = [
        ("Default", session.starting_config.clone()),
        ("Bare", CharacterConfig::default()),
        ("Platformer", CharacterConfig::platformer()),
        ("First person", CharacterConfig::first_person()),
        ("Third person", CharacterConfig::third_person()),
    ];
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for (name, preset) in presets {
            if ui.add(Button::new(name).selected(*session.game.player.config() == preset)).clicked()
            {
                chosen = Some(preset);
            }
        }
    });
    add_hint(
        ui,
        "“Default” is how you started. “Bare” is the crate's own default, with no climbing.",
    );
    chosen
}

fn load(ui: &mut Ui, session: &mut Session) {
    if ui.button("Load…").clicked()
        && let Some(files) = Files::pick("Configs", &CONFIG_EXTENSIONS)
    {
        session.queue(Job::Open(files));
    }
}

/// Shows a setting. If the user has just given it a number, returns whether that was taken.
fn edit(ui: &mut Ui, setting: &Setting, config: &mut CharacterConfig) -> Option<Result<()>> {
    let Setting { key, label, hint, ref control } = *setting;
    let mut outcome = None;
    let row = ui.scope(|ui| match *control {
        Control::Switch(field) => _ = ui.checkbox(field(config), label),
        Control::SideOn(field) => {
            let mut is_locked = field(config).is_some();
            if ui.checkbox(&mut is_locked, label).changed() {
                *field(config) = is_locked.then_some(Vector::Z);
            }
        }
        Control::Number(field, unit, low, high) => {
            outcome =
                edit_number(ui, Number { label, unit, factor: 1.0 }, [low, high], config, field);
        }
        Control::Degrees(field, unit, low, high) => {
            let factor = 1_f32.to_radians();
            outcome = edit_number(ui, Number { label, unit, factor }, [low, high], config, field);
        }
        Control::Count(field, most) => outcome = edit_count(ui, label, most, field(config)),
        Control::Steering(field) => {
            let ways = [
                (Steering::Free, "Free"),
                (Steering::AlongFacing, "Horse"),
                (Steering::Tank, "Tank"),
            ];
            ui.horizontal(|ui| {
                ui.label(label);
                ways.map(|(way, name)| ui.selectable_value(field(config), way, name))
            });
        }
        Control::Curve(field) => {
            ui.label(label);
            outcome = curve::edit(ui, config, field).map(|it| it.context(format!("“{label}”")));
        }
    });
    row.response.on_hover_text(format!("This is `{key}` in code and in a config file."));
    if key == "jump_vel" {
        ui.label(format!("A held jump is {:.2} m high.", jump_height(config)));
    }
    add_hint(ui, hint);
    outcome
}

/// Shows a label, a field and a slider. Returns a new value, which may be typed outside the slider's range.
fn slide(
    ui: &mut Ui,
    number: &Number,
    value: f32,
    range: [f32; 2],
    is_whole: bool,
) -> Option<Result<f32>> {
    let field = |ui: &mut Ui| number.field(ui, number.label, value);
    let (_, typed) = Sides::new().show(ui, |ui| ui.label(number.label), field);
    let slid = slider::show(ui, value / number.factor, range, is_whole);
    slid.map(|slid| Ok(slid * number.factor)).or(typed)
}

fn edit_number(
    ui: &mut Ui,
    number: Number,
    range: [f32; 2],
    config: &mut CharacterConfig,
    field: Field<f32>,
) -> Option<Result<()>> {
    let value = slide(ui, &number, *field(config), range, false)?;
    Some(value.and_then(|value| number.set(config, field, value)))
}

fn edit_count(ui: &mut Ui, label: &'static str, most: u8, count: &mut u8) -> Option<Result<()>> {
    let number = Number { label, unit: "", factor: 1.0 };
    Some(slide(ui, &number, f32::from(*count), [0.0, most.into()], true)?.and_then(|value| {
        let is_whole = f32::from(value as u8) == value;
        ensure!(
            is_whole,
            "“{label}” must be a whole number from 0 to 255, and not {}.",
            number::shown(value)
        );
        *count = value as u8;
        Ok(())
    }))
}

/// Returns the height of a jump whose key is held, so that gravity is lighter near its top.
fn jump_height(config: &CharacterConfig) -> f32 {
    let (speed, slow) = (config.jump_vel, config.jump.apex_speed.min(config.jump_vel));
    let at_top = if slow > 0.0 { slow * slow / config.jump.apex_gravity_scale } else { 0.0 };
    (speed * speed - slow * slow + at_top) / (2.0 * GRAVITY)
}

#[cfg(test)]
mod tests {
    use sealegs::MovementInput;

    use super::*;
    use crate::game::Game;

    #[test]
    fn a_jump_is_as_high_as_the_panel_says() {
        let usual = CharacterConfig::default();
        for config in [usual.clone(), usual.with_jump_vel(9.0), CharacterConfig::platformer()] {
            let (mut game, mut top) = (Game::alone_at("flight"), 0.0_f32);
            game.player.set_config(config.clone()).unwrap();
            game.play((MovementInput::default().with_jump(true), Vector::X), 1.5, |game| {
                top = top.max(game.player.snapshot().foot_position.y);
                false
            });
            assert!((top - jump_height(&config)).abs() < 0.005, "{top}");
        }
    }
}
