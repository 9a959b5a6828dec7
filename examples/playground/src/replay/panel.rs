//! The panel and the keys with which a recording is stepped through.

use anyhow::Result;
use eframe::egui::{Button, Color32, Context, Event, Grid, Key, RichText, Slider, Ui};

use super::Viewer;
use crate::controls::is_letter_or_digit;
use crate::session::Session;

const NOT_PLAYING: &str = "This is a recording. Go back to the game to play.";
const EXACT: &str = "This tick replays bit for bit.";
const INEXACT: &str =
    "This tick comes out differently here. It may be from another release or machine.";
const LEGEND: &str = "The ground's plane is cyan, and any other plane that was met is red. The character's own \
    velocity is green, and the ground's is yellow. Drag to look round.";

type Action = fn(&mut Viewer) -> Result<()>;

/// Each button's label, its key, and what it does.
const BUTTONS: [(&str, Key, Action); 4] = [
    ("Back", Key::ArrowLeft, |viewer| viewer.go_to(viewer.index.saturating_sub(1))),
    ("Forward", Key::ArrowRight, |viewer| viewer.go_to(viewer.index + 1)),
    ("Play or pause", Key::Space, Viewer::toggle_play),
    ("Next stop", Key::N, Viewer::go_to_next_stop),
];

pub fn read_keys(context: &Context, session: &mut Session) -> Result<()> {
    let is_typing = context.egui_wants_keyboard_input();
    for event in context.input(|input| input.events.clone()) {
        if let (Event::Key { key, pressed: true, modifiers, .. }, Some(viewer)) =
            (event, &mut session.viewer)
            && !is_typing
            && !modifiers.command
        {
            match BUTTONS.into_iter().find(|button| button.1 == key) {
                Some((.., action)) => action(viewer)?,
                None if is_letter_or_digit(key) => session.say(NOT_PLAYING),
                None => {}
            }
        }
    }
    Ok(())
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer) -> Result<()> {
    ui.weak(&viewer.name);
    let (mut index, mut chosen) = (viewer.index, None);
    ui.spacing_mut().slider_width = 190.0;
    ui.add(Slider::new(&mut index, 0..=viewer.last()));
    ui.label(format!("Tick {index} ends at {:.3} s.", viewer.frame.time));
    ui.horizontal_wrapped(|ui| {
        for (label, key, action) in BUTTONS {
            let button = ui.add(Button::new(label).shortcut_text(key.name()));
            chosen = chosen.or(button.clicked().then_some(action));
        }
    });
    ui.separator();
    let frame = &viewer.frame;
    ui.strong(if frame.reasons.is_empty() {
        "Nothing holds the character back."
    } else {
        "What holds it back"
    });
    for reason in &frame.reasons {
        ui.label(RichText::new(reason).size(15.0).color(Color32::from_rgb(255, 150, 140)));
    }
    ui.separator();
    Grid::new("figures").show(ui, |ui| {
        for (name, value) in &frame.figures {
            ui.weak(*name);
            ui.small(value);
            ui.end_row();
        }
    });
    ui.separator();
    ui.label(if frame.is_exact { EXACT } else { INEXACT });
    ui.weak(LEGEND);
    viewer.go_to(index)?;
    chosen.map_or(Ok(()), |action| action(viewer))
}
