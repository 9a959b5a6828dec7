// Sunlight, a checked surface and fog. Colours stay in the screen's own gamma throughout.

struct Globals {
    to_screen: mat4x4f,
    to_shadow_map: mat4x4f,
    eye: vec4f,
    to_sun: vec4f,
    sky: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

// Fog starts at the first distance and is thickest from the second, in metres.
const FOG = vec2f(40.0, 220.0);
// Fog never hides more than this share of a colour, so a large level can still be seen.
const THICKEST_FOG = 0.85;
// The squares have faded out at this distance, in metres, before they would shimmer.
const CHECKS_RANGE = 70.0;
// A surface looks for its shadow this far off itself, in metres, so that it does not shade itself.
const SHADOW_OFFSET = 0.05;

struct Corner {
    @location(0) point: vec3f,
    @location(1) normal: vec4f,
    @location(2) x_axis: vec3f,
    @location(3) y_axis: vec3f,
    @location(4) z_axis: vec3f,
    @location(5) position: vec3f,
    @location(6) scale: vec3f,
    @location(7) color: vec4f,
    @location(8) checks: f32,
}

struct Pixel {
    @builtin(position) on_screen: vec4f,
    @location(0) from_eye: vec3f,
    @location(1) normal: vec3f,
    // The place on the solid in metres, and then the strength of the checks.
    @location(2) pattern: vec4f,
    @location(3) color: vec4f,
}

fn rotation(corner: Corner) -> mat3x3f {
    return mat3x3f(corner.x_axis, corner.y_axis, corner.z_axis);
}

fn in_world(corner: Corner) -> vec4f {
    return vec4f(rotation(corner) * (corner.point * corner.scale) + corner.position, 1.0);
}

@vertex
fn seen_by_sun(corner: Corner) -> @builtin(position) vec4f {
    return globals.to_shadow_map * in_world(corner);
}

@vertex
fn seen_by_camera(corner: Corner) -> Pixel {
    let place = in_world(corner);
    // A face that lay exactly between two squares would flicker, so the pattern is read inside it.
    let inside = corner.point * corner.scale - 0.013 * corner.normal.xyz;
    return Pixel(
        globals.to_screen * place,
        place.xyz - globals.eye.xyz,
        rotation(corner) * corner.normal.xyz,
        vec4f(inside, corner.checks),
        corner.color,
    );
}

// Gives the colour of a pixel that faces along `normal`, and that `sunlit` of the sun reaches.
fn shade(pixel: Pixel, normal: vec3f, sunlit: f32) -> vec4f {
    let range = length(pixel.from_eye);
    let square = floor(pixel.pattern.xyz);
    let is_dark = 2.0 * fract(0.5 * (square.x + square.y + square.z));
    let checks = 1.0 - is_dark * pixel.pattern.w * saturate(1.0 - range / CHECKS_RANGE);
    let ambient = 0.62 + dot(normal, vec3f(0.05, 0.1, -0.03));
    let light = ambient + 0.4 * sunlit * saturate(dot(normal, globals.to_sun.xyz));
    let fog = THICKEST_FOG * saturate((range - FOG.x) / (FOG.y - FOG.x));
    return vec4f(mix(pixel.color.rgb * checks * light, globals.sky.rgb, fog), pixel.color.a);
}

@fragment
fn plain(pixel: Pixel, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return shade(pixel, select(-pixel.normal, pixel.normal, is_front), 1.0);
}

@fragment
fn shadowed(pixel: Pixel, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let normal = normalize(select(-pixel.normal, pixel.normal, is_front));
    let place = globals.eye.xyz + pixel.from_eye + SHADOW_OFFSET * normal;
    let mapped = (globals.to_shadow_map * vec4f(place, 1.0)).xyz;
    let texel = 1.0 / vec2f(textureDimensions(shadow_map));
    var sunlit = 0.0;
    for (var tap = -0.5; tap < 1.0; tap += 1.0) {
        let at = mapped.xy * vec2f(0.5, -0.5) + 0.5 + tap * texel;
        sunlit += 0.5 * textureSampleCompareLevel(shadow_map, shadow_sampler, at, mapped.z);
    }
    // Shadows fade out towards the edge of the map, instead of ending in a line.
    let edge = max(max(abs(mapped.x), abs(mapped.y)), abs(2.0 * mapped.z - 1.0));
    return shade(pixel, normal, mix(sunlit, 1.0, smoothstep(0.85, 1.0, edge)));
}
