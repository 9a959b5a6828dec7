//! Drawing one tick of a recording.

use eframe::egui::{Color32, Painter, Stroke, vec2};
use sealegs::LineKind;
use sealegs::rapier3d::parry::query::RayCast;
use sealegs::rapier3d::prelude::{Pose, Ray, Vector};

use super::{Surroundings, Viewer};
use crate::camera::Camera;
use crate::render::{Look, Quality, Renderer, Scene, Solid};
use crate::scenery::{add_line, color_of};
use testbed::course::Paint;

/// In a plane, the points in one unit times the camera's distance.
const PLANE_ZOOM: f32 = 600.0;
/// The nearest that the camera comes to the character, in the units that a recording is drawn in.
const NEAREST: f32 = 1.2;

pub fn draw(
    painter: &Painter,
    viewer: &mut Viewer,
    camera: &mut Camera,
    renderer: &mut Renderer,
    quality: Quality,
) {
    let frame = &viewer.frame;
    let (mesh, place) = match &frame.surroundings {
        Surroundings::Solid(mesh, place) => (mesh.as_deref(), *place),
        Surroundings::Outlined(outlines) => {
            return draw_plane(painter, viewer, outlines, PLANE_ZOOM / camera.distance);
        }
    };
    if std::mem::take(&mut viewer.is_new) {
        renderer.set_level(mesh);
    }
    if !std::mem::replace(&mut viewer.is_aimed, true) {
        *camera = Camera::beside(frame.facing, frame.up);
    }
    // A recording is stepped through, so the camera goes straight to its place.
    camera.look_at((Vector::ZERO, frame.up), NEAREST, f32::INFINITY, |arm| {
        mesh?
            .cast_local_ray(&Ray::new(place, arm.normalize()), arm.length(), false)
            .map(|room| 0.9 * room)
    });
    let mut scene = Scene::default();
    for (solid, paint) in [(Solid::LevelFloors, Paint::Floor), (Solid::LevelWalls, Paint::Block)] {
        scene.add(solid, Pose::from_translation(-place), Vector::ONE, Look::checked(paint.rgb()));
    }
    frame.lines.iter().for_each(|&(ends, kind)| add_line(&mut scene, ends, kind));
    renderer.draw(painter, &scene, camera, quality);
}

/// Draws a plane with `zoom` points to the unit, and with the character's head up.
fn draw_plane(
    painter: &Painter,
    Viewer { frame, .. }: &Viewer,
    outlines: &[[Vector; 2]],
    zoom: f32,
) {
    let (area, down) = (painter.clip_rect(), if frame.up.y > 0.0 { -1.0 } else { 1.0 });
    let line = |ends: [Vector; 2], color| {
        painter.line_segment(
            ends.map(|at| area.center() + zoom * vec2(at.x, down * at.y)),
            Stroke::new(2.0, color),
        );
    };
    outlines.iter().for_each(|&ends| line(ends, Color32::GRAY));
    let color = |kind: LineKind| {
        let [red, green, blue] = color_of(kind);
        Color32::from_rgb(red, green, blue)
    };
    frame.lines.iter().for_each(|&(ends, kind)| line(ends, color(kind)));
}
