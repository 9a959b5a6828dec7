// Stretches a picture over the viewport, with one triangle that covers all of it.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

struct Pixel {
    @builtin(position) on_screen: vec4f,
    @location(0) in_picture: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Pixel {
    let place = 2.0 * vec2f(f32(index % 2), f32(index / 2));
    return Pixel(vec4f(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0), place);
}

@fragment
fn copy(pixel: Pixel) -> @location(0) vec4f {
    return textureSampleLevel(picture, nearest, pixel.in_picture, 0.0);
}

// This one is for a screen that applies the gamma itself.
@fragment
fn to_linear(pixel: Pixel) -> @location(0) vec4f {
    return pow(textureSampleLevel(picture, nearest, pixel.in_picture, 0.0), vec4f(2.2));
}
