//! glTF and GLB.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::{Mode, Semantic};
use sealegs::rapier3d::glamx::Mat4;
use sealegs::rapier3d::prelude::Vector;

/// The triangles of the default scene, with each node's transform applied.
pub fn triangles(bytes: &[u8], folder: Option<&Path>) -> Result<Vec<[Vector; 3]>> {
    let file = match bytes.starts_with(b"glTF") {
        true => gltf::Gltf::from_slice_without_validation(bytes)?,
        false => gltf::Gltf::from_slice_without_validation(super::decode(bytes)?.as_bytes())?,
    };
    let mut json = file.document.into_json();
    // Extensions about looks do not matter here, but those about geometry do.
    json.extensions_required.retain(|name| {
        !name.contains("material") && !name.contains("texture") && !name.contains("light")
    });
    ensure!(
        json.extensions_required.is_empty(),
        "it needs {:?}; export it without compression",
        json.extensions_required
    );
    let document = gltf::Document::from_json(json)?;
    let buffers = gltf::import_buffers(&document, folder, file.blob).with_context(|| {
        let uris = document.as_json().buffers.iter().filter_map(|buffer| buffer.uri.as_deref());
        let files: Vec<_> = uris.filter(|uri| !uri.starts_with("data:")).collect();
        format!("cannot read its buffers {files:?}")
    })?;
    let scene = document.default_scene().or(document.scenes().next()).context("it has no scene")?;

    let mut triangles = Vec::new();
    let mut pending: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY, 0)).collect();
    while let Some((node, parent, depth)) = pending.pop() {
        ensure!(depth <= document.nodes().len(), "its nodes contain one another");
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let corners = corners(&primitive, &buffers)
                .with_context(|| format!("in node {}", node.index()))?;
            let corners: Vec<_> =
                corners.into_iter().map(|corner| transform.transform_point3(corner)).collect();
            match primitive.mode() {
                Mode::Triangles => {
                    triangles.extend(corners.chunks_exact(3).map(|c| [c[0], c[1], c[2]]))
                }
                Mode::TriangleStrip => {
                    triangles.extend(corners.windows(3).map(|c| [c[0], c[1], c[2]]))
                }
                Mode::TriangleFan => {
                    triangles.extend(corners.windows(3).map(|c| [corners[0], c[1], c[2]]))
                }
                _ => {}
            }
        }
        pending.extend(node.children().map(|child| (child, transform, depth + 1)));
    }
    Ok(triangles)
}

fn corners(primitive: &gltf::Primitive, buffers: &[gltf::buffer::Data]) -> Result<Vec<Vector>> {
    let positions = primitive.get(&Semantic::Positions).context("a mesh has no positions")?;
    let is_floats =
        (positions.data_type(), positions.dimensions()) == (DataType::F32, Dimensions::Vec3);
    ensure!(is_floats && positions.count() > 0, "a mesh's positions are not triples of floats");
    let is_whole = |indices: gltf::Accessor| {
        matches!(indices.data_type(), DataType::U8 | DataType::U16 | DataType::U32)
            && indices.dimensions() == Dimensions::Scalar
            && indices.count() > 0
    };
    ensure!(primitive.indices().is_none_or(is_whole), "a mesh's indices are not whole numbers");

    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data[..]));
    let points: Vec<Vector> = reader
        .read_positions()
        .context("a mesh's positions overrun their buffer")?
        .map(Vector::from)
        .collect();
    if primitive.indices().is_none() {
        return Ok(points);
    }
    let indices =
        reader.read_indices().context("a mesh's indices overrun their buffer")?.into_u32();
    indices
        .map(|index| {
            points
                .get(index as usize)
                .copied()
                .with_context(|| format!("there is no vertex {index}"))
        })
        .collect()
}
