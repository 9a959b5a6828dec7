//! The shader's pipelines, for plain and for full drawing.

use eframe::wgpu;

use super::meshes::Vertex;
use super::scene::{Batch, Instance, Solid};

/// The format of the world's picture. Its colours are already in the screen's gamma.
pub const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3,
            7 => Unorm8x4, 8 => Float32,
        ],
    }),
];

/// What the pipelines of one pass have in common.
pub struct Recipe<'a> {
    pub device: &'a wgpu::Device,
    pub shader: &'a wgpu::ShaderModule,
    pub bind_groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    /// The fragment shader's entry point. A pass without one draws the sun's shadow map.
    pub fragment: Option<&'a str>,
    pub samples: u32,
}

pub struct Pipelines {
    closed: wgpu::RenderPipeline,
    /// A level's triangles stop the character from either side, so both sides are drawn.
    two_sided: wgpu::RenderPipeline,
    /// The shadow map has none, because water casts no shadow.
    clear: Option<wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(recipe: &Recipe) -> Self {
        let (back, blend) = (Some(wgpu::Face::Back), Some(wgpu::BlendState::ALPHA_BLENDING));
        Self {
            closed: recipe.build(back, None),
            two_sided: recipe.build(None, None),
            clear: recipe.fragment.map(|_| recipe.build(back, blend)),
        }
    }

    pub fn of(&self, batch: Batch) -> Option<&wgpu::RenderPipeline> {
        match batch {
            Batch { is_clear: true, .. } => self.clear.as_ref(),
            Batch { solid: Solid::LevelFloors | Solid::LevelWalls, .. } => Some(&self.two_sided),
            _ => Some(&self.closed),
        }
    }
}

impl Recipe<'_> {
    fn build(
        &self,
        cull_mode: Option<wgpu::Face>,
        blend: Option<wgpu::BlendState>,
    ) -> wgpu::RenderPipeline {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: self.bind_groups,
            ..Default::default()
        });
        let targets = [Some(wgpu::ColorTargetState { blend, ..COLOR.into() })];
        let vertex = if self.fragment.is_some() { "seen_by_camera" } else { "seen_by_sun" };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.shader,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &BUFFERS,
            },
            fragment: self.fragment.map(|name| wgpu::FragmentState {
                module: self.shader,
                entry_point: Some(name),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(blend.is_none()),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
