//! Keeps a picture of the panels for as long as they do not change.
//!
//! A software renderer spends over a third of a plain frame on the panels' text and buttons, and
//! copies a picture of them in a fraction of that time.

use eframe::egui::{self, Rect, Ui, epaint::ClippedShape};
use eframe::{egui_wgpu, wgpu};

use super::blit::Blit;
use super::targets;

/// The picture is taken once the panels have been the same for this many frames. By then egui has
/// sent any new letters to the graphics device.
const SETTLING: u32 = 3;

/// Everything that decides how the panels look.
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
        let blit = Blit::new(&gpu, &targets::picture(&gpu.device, [1, 1], gpu.target_format));
        Self { gpu, looks: Looks::default(), unchanged_frames: 0, blit }
    }

    /// Swaps all that `ui` has painted so far for its picture, if that has not changed lately.
    pub fn stand_in(&mut self, ui: &Ui, background: egui::Color32) {
        let (window, layer) = (ui.viewport_rect(), ui.layer_id());
        let size = (window.size() * ui.pixels_per_point()).round();
        let looks = Looks {
            shapes: ui.graphics_mut(|layers| layers.entry(layer).all_entries().cloned().collect()),
            pixels: [size.x, size.y].map(|side| (side as u32).max(1)),
            font_atlas: ui.fonts(|fonts| fonts.font_image_resolution()),
        };
        let is_same = looks == self.looks;
        self.unchanged_frames = if is_same { self.unchanged_frames.saturating_add(1) } else { 0 };
        self.looks = looks;
        if self.unchanged_frames == SETTLING {
            self.take_picture(ui.ctx(), background);
        }
        if self.unchanged_frames >= SETTLING {
            ui.graphics_mut(|layers| *layers.entry(layer) = Default::default());
            let world = ui.available_rect_before_wrap();
            let (above, below) = window.split_top_bottom_at_y(world.top());
            for panel in [above, below.with_max_x(world.left()), below.with_min_x(world.right())] {
                self.show_part(ui, panel, window);
            }
        }
    }

    fn show_part(&self, ui: &Ui, part: Rect, window: Rect) {
        let painter = egui::Painter::new(ui.ctx().clone(), ui.layer_id(), part);
        painter.add(egui_wgpu::Callback::new_paint_callback(window, self.blit.clone()));
    }

    fn take_picture(&mut self, context: &egui::Context, background: egui::Color32) {
        let egui_wgpu::RenderState { device, queue, renderer, target_format, .. } = &self.gpu;
        let (size_in_pixels, pixels_per_point) = (self.looks.pixels, context.pixels_per_point());
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point };
        let meshes = context.tessellate(self.looks.shapes.clone(), pixels_per_point);
        let picture = targets::picture(device, size_in_pixels, *target_format);
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut renderer = renderer.write();
        renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let [r, g, b, a] = background.to_normalized_gamma_f32().map(f64::from);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(targets::cleared_color(
                &picture,
                wgpu::Color { r, g, b, a },
            ))],
            ..Default::default()
        });
        renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit([encoder.finish()]);
        self.blit.set_picture(device, &picture);
    }
}
