//! Keeps a picture of a panel, or of the text over the scene, for as long as that does not change.
//!
//! A software renderer spends a sixth of a plain frame on either, and copies a picture of it in a
//! fraction of that time.

use eframe::egui::{self, Rect, Ui, epaint::ClippedShape, layers::ShapeIdx};
use eframe::{egui_wgpu, wgpu};

use super::blit::Blit;
use super::targets;

/// The picture is taken once the panel has been the same for this many frames. By then egui has
/// sent any new letters to the graphics device.
const SETTLING: u32 = 3;

/// Everything that decides how the panel looks.
#[derive(Default, PartialEq)]
struct Looks {
    shapes: Vec<ClippedShape>,
    pixels: [u32; 2],
    font_atlas: [usize; 2],
}

pub struct PanelCache {
    gpu: egui_wgpu::RenderState,
    looks: Looks,
    unchanged_frames: u32,
    blit: Blit,
}

impl PanelCache {
    pub fn new(gpu: egui_wgpu::RenderState) -> Self {
        let picture = targets::picture(&gpu.device, [1, 1], gpu.target_format);
        let blit = Blit::new(&gpu, &picture, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        Self { gpu, looks: Looks::default(), unchanged_frames: 0, blit }
    }

    /// Returns the shapes that the picture now stands in for.
    pub fn hidden_shapes(&self) -> &[ClippedShape] {
        if self.unchanged_frames >= SETTLING { &self.looks.shapes } else { &[] }
    }

    /// Returns the index that the next shape in `ui` will have.
    pub fn mark(ui: &Ui) -> usize {
        ui.graphics_mut(|layers| layers.entry(ui.layer_id()).next_idx().0)
    }

    /// Swaps what `ui` has painted since the `mark` for its picture, if that `is_wanted` and has not changed lately.
    pub fn stand_in(&mut self, ui: &Ui, mark: usize, is_wanted: bool) {
        if !is_wanted || Self::mark(ui) == mark {
            self.unchanged_frames = 0;
            return;
        }
        let (window, layer) = (ui.viewport_rect(), ui.layer_id());
        let size = (window.size() * ui.pixels_per_point()).round();
        let looks = Looks {
            shapes: ui.graphics_mut(|layers| {
                layers.entry(layer).all_entries().skip(mark).cloned().collect()
            }),
            pixels: [size.x, size.y].map(|side| (side as u32).max(1)),
            font_atlas: ui.fonts(|fonts| fonts.font_image_resolution()),
        };
        let is_same = looks == self.looks;
        self.unchanged_frames = if is_same { self.unchanged_frames.saturating_add(1) } else { 0 };
        self.looks = looks;
        if self.unchanged_frames == SETTLING {
            self.take_picture(ui.ctx());
        }
        if self.unchanged_frames >= SETTLING {
            let mut place = Rect::NOTHING;
            for (index, hidden) in (mark..).zip(&self.looks.shapes) {
                place |=
                    hidden.shape.visual_bounding_rect().expand(1.0).intersect(hidden.clip_rect);
                ui.graphics_mut(|layers| layers.entry(layer).reset_shape(ShapeIdx(index)));
            }
            ui.painter_at(place)
                .add(egui_wgpu::Callback::new_paint_callback(window, self.blit.clone()));
        }
    }

    fn take_picture(&mut self, context: &egui::Context) {
        let egui_wgpu::RenderState { device, queue, renderer, target_format, .. } = &self.gpu;
        let (size_in_pixels, pixels_per_point) = (self.looks.pixels, context.pixels_per_point());
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point };
        let meshes = context.tessellate(self.looks.shapes.clone(), pixels_per_point);
        let picture = targets::picture(device, size_in_pixels, *target_format);
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut renderer = renderer.write();
        renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(targets::cleared_color(&picture, wgpu::Color::TRANSPARENT))],
            ..Default::default()
        });
        renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit([encoder.finish()]);
        self.blit.set_picture(device, &picture);
    }
}
