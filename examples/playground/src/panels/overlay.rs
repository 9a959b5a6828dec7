//! What lies over the world: the buttons that open the panels, any notice, and the station's hint.

use eframe::egui::{self, Button, Color32, Rect, RichText, ScrollArea, Ui, UiBuilder};
use sealegs::Locomotion;

use super::TABS;
use crate::app::App;
use crate::controls::{Command, LEGEND};
use crate::session::{Job, Session, every_move};
use crate::stations;

const SHADE: Color32 = Color32::from_black_alpha(170);
const ALARM: Color32 = Color32::from_rgb(150, 30, 24);
const ADVICE: Color32 = Color32::from_rgb(20, 70, 130);
/// The greatest width of the text, in points.
const WIDTH: f32 = 440.0;
const IN_LEVEL: &str = "“Next” tries another place to start. Fly (F) to look round the level.";
const IN_MAP: &str = "“Next” tries another place to start. “Level” says how the map was read.";
const KEYS: &str = "W A S D moves, Shift runs, Space jumps, and a drag looks round.";
const RETUNED: &str = "Your settings differ from those that the hint assumes.";
const KEYS_TAKEN: &str = "The keys now go to a panel. Press Escape, or click the scene, to play.";

/// Returns the part of the `area` that has been covered.
pub fn show(ui: &mut Ui, area: Rect, app: &mut App) -> Rect {
    let App { session, tab, controls, shows_buttons, .. } = app;
    let column = area.with_max_x(area.right().min(WIDTH)).shrink(8.0);
    let (ui, is_touch) =
        (&mut ui.new_child(UiBuilder::new().max_rect(column)), controls.touch.is_in_use);
    if *shows_buttons {
        ui.horizontal_wrapped(|ui| {
            for offered in TABS {
                let is_open = tab.is_some_and(|open| open.0 == offered.0);
                if ui.add(Button::new(offered.0).selected(is_open)).clicked() {
                    *tab = (!is_open).then_some(offered);
                }
            }
        });
    }
    show_notice(ui, session, 0.3 * area.height());
    // Beside a panel on a phone, the hint would hide the character.
    let has_room = tab.is_none() || area.height() > 500.0;
    if *shows_buttons && has_room && session.viewer.is_none() && session.notice.is_none() {
        card(ui, SHADE, |ui| show_station(ui, session, is_touch));
    }
    let covered = ui.min_rect();
    if let Some((remark, _)) = &session.remark {
        card(ui, ADVICE, |ui| ui.label(remark));
    }
    if ui.egui_wants_keyboard_input() && !is_touch {
        card(ui, ADVICE, |ui| ui.label(KEYS_TAKEN));
    }
    covered
}

fn show_notice(ui: &mut Ui, session: &mut Session, height: f32) {
    let Some(notice) = &session.notice else { return };
    let (is_closed, cure) = card(ui, if notice.is_error { ALARM } else { ADVICE }, |ui| {
        ScrollArea::vertical().max_height(height).show(ui, |ui| ui.label(&notice.text));
        let buttons = ui.horizontal_wrapped(|ui| {
            let cure = notice.cure.clone().filter(|cure| {
                ui.button(format!("Use scale {} and {} up", cure.units.scale, cure.units.up))
                    .clicked()
            });
            (ui.button("Close").clicked(), cure)
        });
        buttons.inner
    });
    session.notice.take_if(|_| is_closed);
    cure.into_iter().for_each(|source| session.queue(Job::Enter(source)));
}

fn show_station(ui: &mut Ui, session: &mut Session, is_touch: bool) {
    ui.horizontal_wrapped(|ui| {
        for (label, command) in [("Restart", Command::Restart), ("Next", Command::NextStation)] {
            if ui.button(label).clicked() {
                session.attempt(|session| session.obey(command));
            }
        }
        let rewind = "Steps through your last ten seconds, and says what held you back.";
        if ui.button("Rewind").on_hover_text(rewind).clicked() {
            session.attempt(Session::rewind);
        }
        let file = if session.plane.is_some() { "your map" } else { "your level" };
        ui.label(RichText::new(session.station.unwrap_or(file)).size(17.0).color(Color32::GOLD));
    });
    let player = session.plane.is_none().then_some(&session.game.player);
    let hint = match (player, session.station.and_then(stations::hint)) {
        (Some(player), _) if player.locomotion() == Locomotion::Swim => stations::SWIMMING,
        (_, Some(hint)) => hint,
        (Some(_), None) => IN_LEVEL,
        (None, None) => IN_MAP,
    };
    // A touch screen has no keys to name.
    let keys = LEGEND.iter().filter(|_| is_touch).map(|[_, key, _]| format!(" ({key})"));
    ui.label(keys.fold(hint.to_owned(), |hint, key| hint.replace(&key, "")));
    if session.station.is_some() && player.is_some_and(|it| *it.config() != every_move()) {
        ui.small(RETUNED);
    } else if !is_touch && player.is_some() {
        ui.small(KEYS);
    }
}

fn card<R>(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.visuals_mut().override_text_color = Some(Color32::WHITE);
    egui::Frame::new().fill(fill).corner_radius(6).inner_margin(7).show(ui, contents).inner
}
