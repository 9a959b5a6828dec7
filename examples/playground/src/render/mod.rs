//! Draws a scene into a texture, and stretches that over its place in the window.

mod bindings;
mod blit;
mod meshes;
mod panel_cache;
mod pipelines;
mod scene;
mod targets;

use bytemuck::{Pod, Zeroable};
use eframe::{egui, egui_wgpu, wgpu};
use glamx::camera::rh::{proj::directx, view};
use glamx::{Mat4, Vec4};
use sealegs::rapier3d::prelude::{TriMesh, Vector};

use crate::camera::Camera;
use blit::Blit;
use meshes::Meshes;
pub use panel_cache::PanelCache;
use pipelines::{Pipelines, Recipe};
use scene::Instance;
pub use scene::{Look, Scene, Solid};
use targets::{ShadowMap, Target};

const SKY: Vector = Vector::new(0.62, 0.78, 0.95);
const TO_SUN: Vector = Vector::new(-0.3, 0.83, 0.47);
/// The least field of view across the picture and up it, in radians.
const FIELD_OF_VIEW: [f32; 2] = [0.75, 0.95];
/// The nearest and the farthest that anything is drawn, in metres.
const DEPTH_RANGE: [f32; 2] = [0.1, 2000.0];
/// Shadows are cast within this many metres of the player.
const SHADOW_RANGE: f32 = 20.0;
/// The samples in each pixel of full drawing.
const SAMPLES: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    /// The picture has shadows and antialiasing.
    Full,
    /// It has neither, and fewer pixels, so that a software renderer keeps up.
    Plain,
    /// It has so few pixels that each can be seen.
    Coarse,
}

impl Quality {
    /// Returns the most pixels to draw for an `area` in square points.
    fn most_pixels(self, area: f32) -> f32 {
        match self {
            // A third pixel to the point would more than double a phone's work, for little gain.
            Self::Full => 4.0 * area,
            Self::Plain => 160_000.0,
            Self::Coarse => 20_000.0,
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Globals {
    to_screen: Mat4,
    to_shadow_map: Mat4,
    eye: Vec4,
    to_sun: Vec4,
    sky: Vec4,
}

impl Globals {
    fn new(camera: &Camera, aspect: f32) -> Self {
        let ([near, far], reach) = (DEPTH_RANGE, SHADOW_RANGE);
        let from_sun = view::look_at_mat4(Vector::ZERO, -TO_SUN, Vector::Z);
        // The map moves by whole texels, or else the edges of shadows would crawl.
        let texel = 2.0 * reach / ShadowMap::SIDE as f32;
        let middle = (from_sun.transform_point3(camera.target) / texel).round() * texel;
        let onto_map = directx::orthographic(-reach, reach, -reach, reach, -reach, reach);
        let [across, up] = FIELD_OF_VIEW;
        let field = up.max(2.0 * ((0.5 * across).tan() / aspect).atan());
        Self {
            to_screen: directx::perspective(field, aspect, near, far) * camera.view(),
            to_shadow_map: onto_map * Mat4::from_translation(-middle) * from_sun,
            eye: camera.eye.extend(1.0),
            to_sun: TO_SUN.extend(0.0),
            sky: SKY.extend(1.0),
        }
    }
}

pub struct Renderer {
    gpu: egui_wgpu::RenderState,
    meshes: Meshes,
    globals: (wgpu::Buffer, wgpu::BindGroup),
    instances: wgpu::Buffer,
    shadow_map: ShadowMap,
    for_shadow_map: Pipelines,
    plain: Pipelines,
    full: Pipelines,
    target: Target,
    blit: Blit,
}

impl Renderer {
    pub fn new(gpu: egui_wgpu::RenderState) -> Self {
        let device = &gpu.device;
        let globals = buffer(device, size_of::<Globals>(), wgpu::BufferUsages::UNIFORM);
        let (layout, bind_group) = bindings::uniform(device, &globals);
        let (shadow_map, target) = (ShadowMap::new(device), Target::new(device, ([1, 1], 1)));
        let shader = &device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        let bind_groups = &[Some(&layout), Some(&shadow_map.layout)];
        let full =
            Recipe { device, shader, bind_groups, fragment: Some("shadowed"), samples: SAMPLES };
        let plain =
            Recipe { bind_groups: &bind_groups[..1], fragment: Some("plain"), samples: 1, ..full };
        Self {
            meshes: Meshes::new(device),
            globals: (globals, bind_group),
            instances: buffer(device, 0, wgpu::BufferUsages::VERTEX),
            for_shadow_map: Pipelines::new(&Recipe { fragment: None, ..plain }),
            plain: Pipelines::new(&plain),
            full: Pipelines::new(&full),
            shadow_map,
            blit: Blit::new(&gpu, &target.picture, None),
            target,
            gpu,
        }
    }

    /// Sets the mesh that [`Solid::LevelFloors`] and [`Solid::LevelWalls`] come from.
    pub fn set_level(&mut self, level: Option<&TriMesh>) {
        self.meshes.set_level(&self.gpu.device, level);
    }

    /// Draws the scene, and shows it in all the area that `painter` has.
    pub fn draw(
        &mut self,
        painter: &egui::Painter,
        scene: &Scene,
        camera: &Camera,
        quality: Quality,
    ) {
        let (area, is_plain) = (painter.clip_rect(), quality != Quality::Full);
        let pixels = (area.size() * painter.pixels_per_point()).max(egui::Vec2::splat(1.0));
        self.fit_target(pixels, quality.most_pixels(area.area()), is_plain);
        self.upload(scene, &Globals::new(camera, pixels.x / pixels.y));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        if !is_plain {
            self.record(self.shadow_map.begin(&mut encoder), &self.for_shadow_map, scene);
        }
        let [r, g, b] = SKY.to_array().map(f64::from);
        let mut pass = self.target.begin(&mut encoder, wgpu::Color { r, g, b, a: 1.0 });
        if !is_plain {
            pass.set_bind_group(1, &self.shadow_map.bind_group, &[]);
        }
        self.record(pass, if is_plain { &self.plain } else { &self.full }, scene);
        self.gpu.queue.submit([encoder.finish()]);
        painter.add(egui_wgpu::Callback::new_paint_callback(area, self.blit.clone()));
    }

    fn fit_target(&mut self, pixels: egui::Vec2, most: f32, is_plain: bool) {
        let device = &self.gpu.device;
        let share = (most / (pixels.x * pixels.y)).min(1.0);
        let longest = device.limits().max_texture_dimension_2d;
        let size = [pixels.x, pixels.y].map(|side| (side * share.sqrt()).round() as u32);
        let shape = (size.map(|side| side.clamp(1, longest)), if is_plain { 1 } else { SAMPLES });
        if shape != self.target.shape {
            self.target = Target::new(device, shape);
            self.blit.set_picture(device, &self.target.picture);
        }
    }

    fn upload(&mut self, scene: &Scene, globals: &Globals) {
        let instances: Vec<Instance> = scene.batches.values().flatten().copied().collect();
        let bytes: &[u8] = bytemuck::cast_slice(&instances);
        if self.instances.size() < bytes.len() as u64 {
            self.instances = buffer(&self.gpu.device, 2 * bytes.len(), wgpu::BufferUsages::VERTEX);
        }
        self.gpu.queue.write_buffer(&self.instances, 0, bytes);
        self.gpu.queue.write_buffer(&self.globals.0, 0, bytemuck::bytes_of(globals));
    }

    fn record(&self, mut pass: wgpu::RenderPass, pipelines: &Pipelines, scene: &Scene) {
        pass.set_bind_group(0, &self.globals.1, &[]);
        let mut offset = 0;
        for (batch, instances) in &scene.batches {
            if let Some(pipeline) = pipelines.of(*batch) {
                pass.set_pipeline(pipeline);
                pass.set_vertex_buffer(1, self.instances.slice(offset..));
                self.meshes.draw(&mut pass, batch.solid, instances.len() as u32);
            }
            offset += size_of_val(instances.as_slice()) as u64;
        }
    }
}

fn buffer(device: &wgpu::Device, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
