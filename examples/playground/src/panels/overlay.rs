//! The text that lies over the world: the character's state, a hint, and any notice.

use eframe::egui::{self, Align, Color32, Layout, Rect, RichText, Ui, UiBuilder};

use crate::app::App;
use crate::game::Game;
use crate::replay::name_of;
use crate::session::every_move;
use crate::stations;

const SHADE: Color32 = Color32::from_black_alpha(170);
const ALARM: Color32 = Color32::from_rgb(150, 30, 24);
const IN_LEVEL: &str =
    "Restart (R) to try another place in your level, or fly (F) to look round it.";
const RETUNED: &str = "The hints assume the preset “Every move”, and your settings differ.";
const KEYS_TAKEN: &str = "The keys now go to a panel. Press Escape, or click here, to play.";

pub fn show(ui: &mut Ui, area: Rect, app: &mut App) {
    let App { session, shows_panels, pace, backend, .. } = app;
    let inside = UiBuilder::new().max_rect(area.shrink(8.0));
    let mut top = ui.new_child(inside.clone());
    if let Some(notice) = &session.notice {
        let is_closed = card(&mut top, if notice.is_error { ALARM } else { SHADE }, |ui| {
            ui.label(&notice.text);
            ui.button("Close").clicked()
        });
        session.notice.take_if(|_| is_closed);
    }
    if session.viewer.is_some() {
        return;
    }
    let mut bottom = ui.new_child(inside.layout(Layout::bottom_up(Align::Min)));
    if *shows_panels {
        card(&mut top, SHADE, |ui| {
            match &session.plane {
                Some(plane) => {
                    _ = ui.label(format!(
                        "{:?}, feet at {:.1}",
                        plane.player.snapshot().animation(),
                        plane.player.snapshot().foot_position
                    ))
                }
                None => show_state(ui, &session.game),
            }
            if let Some(rate) = pace.rate {
                ui.small(format!("{rate:.0} frames a second, with {backend}"));
            }
        });
        if session.plane.is_none() {
            show_hint(&mut bottom, &session.game);
        }
        if ui.egui_wants_keyboard_input() {
            card(&mut bottom, ALARM, |ui| ui.label(KEYS_TAKEN));
        }
    } else {
        card(&mut bottom, SHADE, |ui| ui.label("Press P to show the panels."));
    }
}

fn show_hint(ui: &mut Ui, game: &Game) {
    let hint = game.station().and_then(|station| stations::hint(station.name));
    card(ui, SHADE, |ui| ui.label(RichText::new(hint.unwrap_or(IN_LEVEL)).size(15.0)));
    if hint.is_some() && *game.player.config() != every_move() {
        card(ui, SHADE, |ui| ui.small(RETUNED));
    }
}

fn card<R>(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.visuals_mut().override_text_color = Some(Color32::WHITE);
    egui::Frame::new().fill(fill).corner_radius(4).inner_margin(6).show(ui, contents).inner
}

fn show_state(ui: &mut Ui, game: &Game) {
    let now = game.player.snapshot();
    let flags = [
        (", on a platform", now.is_on_platform),
        (", on the ground", now.is_on_ground && !now.is_on_platform),
        (", crushed", now.is_crushed),
    ];
    let flags: String = flags.iter().filter(|(_, is_set)| *is_set).map(|(text, _)| *text).collect();
    ui.label(format!("{:?}{flags}", now.animation()));
    let (own, platform) = (now.relative_velocity.length(), now.platform_velocity.length());
    ui.small(format!("Own speed {own:.2} m/s, platform's {platform:.2} m/s"));
    ui.small(format!(
        "Feet at {:.2}, slope {:.0}°",
        now.foot_position,
        now.slope_angle.to_degrees()
    ));
    let names: Vec<_> =
        game.recent_events.iter().map(|event| name_of(format!("{event:?}"))).collect();
    if !names.is_empty() {
        ui.small(format!("Events, newest first: {}", names.join(", ")));
    }
}
