//! The panel with the ways of drawing, and the character's state in figures.

use eframe::egui::Ui;

use crate::app::App;
use crate::game::Game;
use crate::replay::name_of;

const VECTORS: &str = "The ground is cyan, and any other contact is red. The character's own velocity is green, \
    and the platform's is yellow.";
const PLAIN: &str =
    "This draws fewer pixels, with no shadows. It switches itself on when frames are slow.";

pub fn show(ui: &mut Ui, App { session, scenery, pace, backend, .. }: &mut App) {
    let mut switch = |value, label, hint| {
        let has_changed = ui.checkbox(value, label).changed();
        super::add_hint(ui, hint);
        has_changed
    };
    switch(
        &mut scenery.shows_capsules,
        "Capsules",
        "This shows the shape that collides, in place of each figure.",
    );
    switch(&mut scenery.shows_vectors, "Contacts and velocities", VECTORS);
    pace.is_chosen |= switch(&mut pace.is_plain, "Plain drawing", PLAIN);
    ui.separator();
    match session.plane.as_ref().map(|plane| plane.player.snapshot()) {
        Some(now) => {
            _ = ui.label(format!("{:?}, feet at {:.1}", now.animation(), now.foot_position))
        }
        None => show_state(ui, &session.game),
    }
    if let Some(rate) = pace.rate {
        ui.small(format!("{rate:.0} frames a second, with {backend}"));
    }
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
