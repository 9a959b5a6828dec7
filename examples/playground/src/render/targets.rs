//! The textures that a frame is drawn into.

use eframe::wgpu::{self, TextureUsages};

use super::bindings;
use super::pipelines::{COLOR, DEPTH};

const SHOWN: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::TEXTURE_BINDING);

/// The width, the height and the samples in each pixel.
pub type Shape = ([u32; 2], u32);

pub struct Target {
    pub shape: Shape,
    /// The finished picture.
    pub picture: wgpu::TextureView,
    /// The samples that are averaged into the picture, if there are several in a pixel.
    samples: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Target {
    pub fn new(device: &wgpu::Device, shape @ (size, samples): Shape) -> Self {
        let hidden = |format| texture(device, shape, format, TextureUsages::RENDER_ATTACHMENT);
        Self {
            shape,
            picture: picture(device, size, COLOR),
            samples: (samples > 1).then(|| hidden(COLOR)),
            depth: hidden(DEPTH),
        }
    }

    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        background: wgpu::Color,
    ) -> wgpu::RenderPass<'a> {
        let mut color = cleared_color(self.samples.as_ref().unwrap_or(&self.picture), background);
        color.resolve_target = self.samples.as_ref().map(|_| &self.picture);
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: cleared_depth(&self.depth),
            ..Default::default()
        })
    }
}

/// The depths that the sun sees.
pub struct ShadowMap {
    depth: wgpu::TextureView,
    pub layout: wgpu::BindGroupLayout,
    pub bind_group: wgpu::BindGroup,
}

impl ShadowMap {
    /// The texels along each side.
    pub const SIDE: u32 = 1280;

    pub fn new(device: &wgpu::Device) -> Self {
        let depth = texture(device, ([Self::SIDE; 2], 1), DEPTH, SHOWN);
        let (layout, bind_group) = bindings::depths(device, &depth);
        Self { depth, layout, bind_group }
    }

    pub fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: cleared_depth(&self.depth),
            ..Default::default()
        })
    }
}

/// Makes a texture that can be drawn into and then shown.
pub fn picture(
    device: &wgpu::Device,
    size: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    texture(device, (size, 1), format, SHOWN)
}

fn texture(
    device: &wgpu::Device,
    ([width, height], sample_count): Shape,
    format: wgpu::TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

fn cleared_to<V>(value: V) -> wgpu::Operations<V> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}

pub fn cleared_color(
    view: &wgpu::TextureView,
    color: wgpu::Color,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = cleared_to(color);
    wgpu::RenderPassColorAttachment { view, resolve_target: None, depth_slice: None, ops }
}

fn cleared_depth(view: &wgpu::TextureView) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(cleared_to(1.0));
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}
