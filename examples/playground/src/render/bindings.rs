//! The bind groups through which the shaders read buffers and textures.

use eframe::wgpu::{self, BindingResource, BindingType, SamplerBindingType};

pub type Bound = (wgpu::BindGroupLayout, wgpu::BindGroup);

pub fn uniform(device: &wgpu::Device, buffer: &wgpu::Buffer) -> Bound {
    let ty = wgpu::BufferBindingType::Uniform;
    let kind = BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    bind(device, [(kind, buffer.as_entire_binding())])
}

/// Binds a texture of colours, and a sampler that takes the nearest texel, which is quickest.
pub fn picture(device: &wgpu::Device, view: &wgpu::TextureView) -> Bound {
    sampled(device, view, wgpu::TextureSampleType::Float { filterable: true }, &Default::default())
}

/// Binds a texture of depths, and a sampler that says how much of a place is nearer than they are.
pub fn depths(device: &wgpu::Device, view: &wgpu::TextureView) -> Bound {
    let sampler = wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        compare: Some(wgpu::CompareFunction::LessEqual),
        ..Default::default()
    };
    sampled(device, view, wgpu::TextureSampleType::Depth, &sampler)
}

fn sampled(
    device: &wgpu::Device,
    view: &wgpu::TextureView,
    sample_type: wgpu::TextureSampleType,
    sampler: &wgpu::SamplerDescriptor,
) -> Bound {
    let (compare, sampler) = (sampler.compare, device.create_sampler(sampler));
    let view_dimension = wgpu::TextureViewDimension::D2;
    let texture = BindingType::Texture { sample_type, view_dimension, multisampled: false };
    let sampling =
        compare.map_or(SamplerBindingType::Filtering, |_| SamplerBindingType::Comparison);
    let resources = [
        (texture, BindingResource::TextureView(view)),
        (BindingType::Sampler(sampling), BindingResource::Sampler(&sampler)),
    ];
    bind(device, resources)
}

/// Makes a bind group and its layout, with the resources numbered in their order.
fn bind<'a>(
    device: &wgpu::Device,
    resources: impl IntoIterator<Item = (BindingType, BindingResource<'a>)>,
) -> Bound {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let numbered = resources.into_iter().zip(0..).map(|((ty, resource), binding)| {
        let slot = wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        (slot, wgpu::BindGroupEntry { binding, resource })
    });
    let (slots, entries): (Vec<_>, Vec<_>) = numbered.unzip();
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &slots,
    });
    let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries };
    let bind_group = device.create_bind_group(&descriptor);
    (layout, bind_group)
}
