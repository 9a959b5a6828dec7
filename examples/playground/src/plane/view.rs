//! Drawing the plane around the player, with the panels' own painter.

use eframe::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use sealegs::rapier2d::prelude::{Aabb, Vector};
use testbed::plane::maps::{Outline, Role};
use testbed::plane::scene::{corners, triangles};

use super::Plane;

/// The points in one tile times the camera's distance.
const ZOOM: f32 = 216.0;
const SOLID: Color32 = Color32::from_rgb(132, 142, 158);
const ONE_WAY: Color32 = Color32::from_rgb(70, 196, 130);
const LADDER: Color32 = Color32::from_rgb(126, 108, 62);
const PROP: Color32 = Color32::from_rgb(214, 130, 60);
const PLAYER: Color32 = Color32::from_rgb(90, 170, 255);

pub fn draw(painter: &Painter, plane: &Plane, distance: f32, shows_vectors: bool) {
    let Plane { scene, stage, player, .. } = plane;
    let (area, scale, now) =
        (painter.clip_rect(), ZOOM / distance / scene.map.tile_size, player.snapshot());
    let eye = player.render_pose(&stage.world.bodies, plane.unspent / stage.dt()).translation;
    let place = |at: Vector| area.center() + scale * vec2(at.x - eye.x, at.y - eye.y);

    // One mesh has no soft edges, which would show each seam between tiles.
    let (mut mesh, mut lines) = (Mesh::default(), Vec::new());
    let mut add = |outline: &Outline, color| {
        let (points, is_closed) = corners(outline);
        let on_screen: Vec<Pos2> = points.iter().copied().map(place).collect();
        if !is_closed {
            return lines.push(Shape::line(on_screen, Stroke::new(3.0, color)));
        }
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend(triangles(&points).as_flattened().iter().map(|index| first + index));
        on_screen.into_iter().for_each(|at| mesh.colored_vertex(at, color));
    };
    // The colliders were made in the order of the shapes, so a handle's index is a shape's.
    let in_view =
        Aabb::from_half_extents(eye, 0.5 * Vector::new(area.width(), area.height()) / scale);
    let seen = stage.world.query_pipeline();
    let seen: Vec<_> = seen
        .intersect_aabb_conservative(in_view)
        .map(|(handle, _)| handle.into_raw_parts().0)
        .collect();
    for (role, color) in [(Role::Ladder, LADDER), (Role::Solid, SOLID), (Role::OneWay, ONE_WAY)] {
        let shapes = seen.iter().filter_map(|&index| scene.map.shapes.get(index as usize));
        shapes.filter(|shape| shape.role == role).for_each(|shape| add(&shape.outline, color));
    }
    for &(prop, body) in &stage.props {
        // The player is drawn between two ticks, and so is what it may ride.
        let (body, late) = (&stage.world.bodies[body], stage.dt() - plane.unspent);
        let (center, angle) = (
            body.translation() - late * body.linvel(),
            body.rotation().angle() - late * body.angvel(),
        );
        add(&Outline::Box { center: center.into(), half_size: prop.half_size.into(), angle }, PROP);
    }
    painter.add(mesh);
    painter.extend(lines);

    let figure = Rect::from_two_pos(place(eye - now.half_size), place(eye + now.half_size));
    let round = if player.config().box_size.is_some() { 0.0 } else { 0.5 * figure.width() };
    painter.rect_filled(figure, round, PLAYER);
    painter.circle_filled(
        place(eye + 0.5 * now.half_size.x * player.facing()),
        0.08 * ZOOM / distance,
        Color32::BLACK,
    );
    let arrow = |from: Vector, along: Vector, color| {
        painter.arrow(place(from), place(from + along) - place(from), Stroke::new(2.0, color))
    };
    if shows_vectors {
        player
            .contacts()
            .iter()
            .for_each(|it| arrow(it.point, it.normal * 0.6 * scene.map.tile_size, Color32::RED));
        arrow(eye, 0.25 * now.relative_velocity, Color32::GREEN);
        arrow(eye, 0.25 * now.platform_velocity, Color32::YELLOW);
    }
}
