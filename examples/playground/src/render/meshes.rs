//! The triangles of each solid, on the graphics device.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{self, util::DeviceExt};
use sealegs::rapier3d::prelude::{Ball, Cuboid, Cylinder, TriMesh, Vector};

use super::scene::Solid;

/// The most triangles in one buffer. It keeps a buffer well under the 256 MB that any device takes.
const CHUNK: usize = 1 << 20;
/// The least upward part of a floor's normal, which is that of a slope of 45°.
const FLOOR_NORMAL: f32 = std::f32::consts::FRAC_1_SQRT_2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: Vector,
    normal: [i8; 4],
}

/// Gives the normal at a corner of a triangle, from the corner and the triangle's own normal.
type Shading = fn(Vector, Vector) -> Vector;

const FACETED: Shading = |_, face| face;
const ROUND: Shading = |corner, _| corner;
const ROUND_SIDE: Shading =
    |corner, face| if face.y.abs() > 0.5 { face } else { corner.with_y(0.0) };

pub struct Meshes(BTreeMap<Solid, Vec<wgpu::Buffer>>);

impl Meshes {
    pub fn new(device: &wgpu::Device) -> Self {
        let (sphere, cylinder) = (Ball::new(1.0), Cylinder::new(1.0, 1.0));
        let solids = [
            (Solid::Cube, Cuboid::new(Vector::ONE).to_trimesh(), FACETED),
            (Solid::Ball, sphere.to_trimesh(16, 8), ROUND),
            (Solid::Globe, sphere.to_trimesh(32, 16), ROUND),
            (Solid::Rod, cylinder.to_trimesh(16), ROUND_SIDE),
            (Solid::Drum, cylinder.to_trimesh(64), ROUND_SIDE),
        ];
        Self(BTreeMap::from(solids.map(|(solid, (corners, indices), shading)| {
            (solid, upload(device, &corners, &indices, shading))
        })))
    }

    pub fn set_level(&mut self, device: &wgpu::Device, level: Option<&TriMesh>) {
        let (corners, indices) =
            level.map(|mesh| (mesh.vertices(), mesh.indices())).unwrap_or_default();
        let is_floor = |triangle: &&[u32; 3]| face_of(corners, triangle).1.y.abs() > FLOOR_NORMAL;
        let (floors, walls): (Vec<_>, Vec<_>) = indices.iter().partition(is_floor);
        self.0.insert(Solid::LevelFloors, upload(device, corners, &floors, FACETED));
        self.0.insert(Solid::LevelWalls, upload(device, corners, &walls, FACETED));
    }

    /// Draws `count` instances of a solid, from the instance buffer that `pass` already has.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, solid: Solid, count: u32) {
        for buffer in self.0.get(&solid).into_iter().flatten() {
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..(buffer.size() / size_of::<Vertex>() as u64) as u32, 0..count);
        }
    }
}

/// Returns a triangle's corners and its normal.
fn face_of(corners: &[Vector], triangle: &[u32; 3]) -> ([Vector; 3], Vector) {
    let [a, b, c] = triangle.map(|index| corners[index as usize]);
    ([a, b, c], (b - a).cross(c - a).normalize_or(Vector::Y))
}

fn upload(
    device: &wgpu::Device,
    corners: &[Vector],
    indices: &[[u32; 3]],
    shading: Shading,
) -> Vec<wgpu::Buffer> {
    let vertices_of = |triangle: &[u32; 3]| {
        let (positions, face) = face_of(corners, triangle);
        positions.map(|position| {
            let normal = shading(position, face).extend(0.0) * f32::from(i8::MAX);
            Vertex { position, normal: normal.to_array().map(|part| part.round() as i8) }
        })
    };
    let upload_chunk = |chunk: &[[u32; 3]]| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("mesh"),
            contents: bytemuck::cast_slice(&chunk.iter().map(vertices_of).collect::<Vec<_>>()),
            usage: wgpu::BufferUsages::VERTEX,
        })
    };
    indices.chunks(CHUNK).map(upload_chunk).collect()
}
