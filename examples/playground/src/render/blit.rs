//! Copies a finished picture to its place in the window.
//!
//! Egui could show the picture as an image, but a software renderer runs every branch of egui's
//! shader for each pixel, which takes longer than drawing the whole world.

use eframe::{egui, egui_wgpu, wgpu};

use super::bindings;

#[derive(Clone)]
pub struct Blit {
    pipeline: wgpu::RenderPipeline,
    picture: wgpu::BindGroup,
}

impl Blit {
    pub fn new(
        gpu: &egui_wgpu::RenderState,
        picture: &wgpu::TextureView,
        blend: Option<wgpu::BlendState>,
    ) -> Self {
        let needs_gamma = picture.texture().format().is_srgb() != gpu.target_format.is_srgb();
        let (layout, picture) = bindings::picture(&gpu.device, picture);
        let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("blit.wgsl"));
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("blit"),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(if needs_gamma { "to_linear" } else { "copy" }),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..gpu.target_format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { pipeline, picture }
    }

    pub fn set_picture(&mut self, device: &wgpu::Device, picture: &wgpu::TextureView) {
        self.picture = bindings::picture(device, picture).1;
    }
}

impl egui_wgpu::CallbackTrait for Blit {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.picture, &[]);
        pass.draw(0..3, 0..1);
    }
}
