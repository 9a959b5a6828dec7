//! The controls on a touch screen: a stick, buttons, a drag to look and a pinch to zoom.
//!
//! Egui's own widgets follow one finger, and a player needs two or three at once.

use eframe::egui::{
    Align2, Color32, FontId, Key, Painter, Pos2, Rect, TouchId, TouchPhase, Vec2, vec2,
};

/// The stick's place from the bottom left corner, and its radius, in points.
const STICK: (Vec2, f32) = (vec2(84.0, -96.0), 52.0);
/// A thumb runs once it is this many of the stick's radii from where it came down.
const RUN_TILT: f32 = 1.25;
/// Each button has a label, the key that it stands in for, a place from the bottom right corner and a radius.
const BUTTONS: [(&str, Key, Vec2, f32); 7] = [
    ("Jump", Key::Space, vec2(-56.0, -60.0), 38.0),
    ("Grab", Key::E, vec2(-134.0, -44.0), 28.0),
    ("Crouch", Key::C, vec2(-120.0, -112.0), 28.0),
    ("Dash", Key::X, vec2(-52.0, -138.0), 28.0),
    ("Drop", Key::Q, vec2(-142.0, -176.0), 22.0),
    ("Helm", Key::H, vec2(-92.0, -192.0), 22.0),
    ("Fly", Key::F, vec2(-40.0, -200.0), 22.0),
];
/// A scene that is smaller than this both ways, in points, has room only for the stick and the first button.
const CRAMPED: f32 = 480.0;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The finger tilts the stick, from the place at which it came down.
    Stick(Pos2),
    Button(Key),
    Look,
}

struct Finger {
    id: TouchId,
    place: Pos2,
    role: Role,
}

pub struct Touch {
    /// Whether the player uses the screen, rather than a keyboard.
    pub is_in_use: bool,
    fingers: Vec<Finger>,
    /// The drag and the zoom that the camera has yet to take.
    gesture: (Vec2, f32),
    /// The scene as it was last drawn, and the part of it that had text over it.
    area: Rect,
    covered: Rect,
    has_buttons: bool,
}

impl Touch {
    pub fn new(is_in_use: bool) -> Self {
        let (fingers, gesture) = (Vec::new(), (Vec2::ZERO, 1.0));
        let (area, covered) = (Rect::NOTHING, Rect::NOTHING);
        Self { is_in_use, fingers, gesture, area, covered, has_buttons: false }
    }

    /// Follows a finger. If that comes down on a button or leaves one, returns its key and whether it came down.
    pub fn read(&mut self, id: TouchId, phase: TouchPhase, place: Pos2) -> Option<(Key, bool)> {
        self.is_in_use = true;
        let known = self.fingers.iter().position(|finger| finger.id == id);
        let last = known.map(|index| self.fingers.remove(index));
        match phase {
            TouchPhase::Start => {
                let role = self.role_at(place)?;
                self.fingers.push(Finger { id, place, role });
                let Role::Button(key) = role else { return None };
                Some((key, true))
            }
            TouchPhase::Move => {
                let last = last?;
                if last.role == Role::Look {
                    self.look(last.place, place);
                }
                self.fingers.push(Finger { place, ..last });
                None
            }
            TouchPhase::End | TouchPhase::Cancel => match last?.role {
                Role::Button(key) => Some((key, false)),
                _ => None,
            },
        }
    }

    fn role_at(&self, place: Pos2) -> Option<Role> {
        if !self.area.contains(place) || self.covered.contains(place) {
            return None;
        }
        let (stick, radius) = (self.area.left_bottom() + STICK.0, STICK.1);
        let button =
            self.buttons().find(|&(.., middle, radius)| place.distance(middle) < radius + 4.0);
        let control = button.map(|(_, key, ..)| Role::Button(key));
        let control =
            control.or((place.distance(stick) < 1.8 * radius).then_some(Role::Stick(place)));
        Some(control.filter(|_| self.has_buttons).unwrap_or(Role::Look))
    }

    /// Returns the buttons that have room, with their places in the window.
    fn buttons(&self) -> impl Iterator<Item = (&'static str, Key, Pos2, f32)> {
        let count = if self.is_cramped() { 1 } else { BUTTONS.len() };
        BUTTONS
            .map(|(label, key, offset, radius)| {
                (label, key, self.area.right_bottom() + offset, radius)
            })
            .into_iter()
            .take(count)
    }

    fn is_cramped(&self) -> bool {
        self.area.size().max_elem() < CRAMPED
    }

    pub fn shows_every_button(&self) -> bool {
        self.has_buttons && !self.is_cramped()
    }

    /// A finger on the scene drags, unless it pinches with another.
    fn look(&mut self, from: Pos2, to: Pos2) {
        let (drag, zoom) = &mut self.gesture;
        match self.fingers.iter().find(|finger| finger.role == Role::Look) {
            Some(other) => {
                *zoom *= other.place.distance(to).max(1.0) / other.place.distance(from).max(1.0)
            }
            None => *drag += to - from,
        }
    }

    /// Returns the drag in points and the factor of the zoom since the last call.
    pub fn take_gesture(&mut self) -> (Vec2, f32) {
        std::mem::replace(&mut self.gesture, (Vec2::ZERO, 1.0))
    }

    /// Returns the stick's tilt, with +y down the screen, and whether it asks for a run.
    pub fn stick(&self) -> (Vec2, bool) {
        let tilt = self.thumb().map_or(Vec2::ZERO, |(from, to)| (to - from) / STICK.1);
        (tilt / tilt.length().max(1.0), tilt.length() > RUN_TILT)
    }

    fn thumb(&self) -> Option<(Pos2, Pos2)> {
        self.fingers.iter().find_map(|finger| match finger.role {
            Role::Stick(from) => Some((from, finger.place)),
            _ => None,
        })
    }

    /// Draws the controls over the scene, if there is a character to play.
    pub fn show(
        &mut self,
        painter: &Painter,
        covered: Rect,
        is_playing: bool,
        is_down: impl Fn(Key) -> bool,
    ) {
        (self.area, self.covered) = (painter.clip_rect(), covered);
        self.has_buttons = self.is_in_use && is_playing;
        if !self.has_buttons {
            return;
        }
        let button = |label, place, radius: f32, is_lit| {
            let fill = if is_lit {
                Color32::from_rgb(40, 104, 232)
            } else {
                Color32::from_black_alpha(110)
            };
            painter.circle_filled(place, radius, fill);
            let font = FontId::proportional(9.0 + 0.2 * radius);
            painter.text(place, Align2::CENTER_CENTER, label, font, Color32::WHITE);
        };
        for (label, key, middle, radius) in self.buttons() {
            button(label, middle, radius, is_down(key));
        }
        let middle = self.thumb().map_or(self.area.left_bottom() + STICK.0, |(from, _)| from);
        let (tilt, runs) = self.stick();
        painter.circle_stroke(middle, STICK.1, (3.0, Color32::from_black_alpha(110)));
        button(if runs { "Run" } else { "Move" }, middle + tilt * STICK.1, 28.0, runs);
    }
}
