//! The geometry of glTF and GLB files.

mod accessor;
mod extensions;
mod glb;
mod primitive;
mod scene;
mod schema;

use anyhow::{Context, Result, ensure};
use sealegs::rapier3d::glamx::DMat4;
use sealegs::rapier3d::prelude::Vector;

use accessor::{Buffers, Sibling};
use primitive::RestPose;
use schema::{Document, Node};

/// Returns the scene's triangles in the world's frame, if `check_count` accepts their number.
pub fn triangles(
    bytes: &[u8],
    sibling: Sibling,
    check_count: fn(u64) -> Result<()>,
) -> Result<Vec<[Vector; 3]>> {
    let (document, chunk) = parse(bytes).context("it is not glTF 2.0")?;
    extensions::check(&document)?;
    let placements = scene::placements(&document)?;
    let count = count(&document, &placements)?;
    check_count(count)?;
    ensure!(
        count > 0 || document.extensions_used.is_empty(),
        "it has no faces, unless they are in one of the extensions {}",
        document.extensions_used.join(", ")
    );

    let buffers = Buffers::new(&document, chunk, sibling);
    let mut worlds = vec![DMat4::IDENTITY; document.nodes.len()];
    placements.iter().for_each(|&(node, world)| worlds[node] = world);
    let mut triangles = Vec::with_capacity(count as usize);
    for &(node, world) in &placements {
        add_node(&buffers, &document.nodes[node], world, &worlds, &mut triangles)
            .with_context(|| format!("in node {node}"))?;
    }
    Ok(triangles)
}

/// Returns the document, and the binary chunk if the file is a GLB that has one.
fn parse(bytes: &[u8]) -> Result<(Document, Option<&[u8]>)> {
    let (json, chunk) = match bytes.starts_with(b"glTF") {
        true => glb::split(bytes).context("it is damaged or cut short")?,
        false => (bytes, None),
    };
    let text = super::decode(json);
    Ok((serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text))?, chunk))
}

/// Counts the scene's triangles from the document alone, without reading a buffer.
fn count(document: &Document, placements: &[(usize, DMat4)]) -> Result<u64> {
    let mut in_mesh = vec![None; document.meshes.len()];
    let mut total = 0_u64;
    for node in placements.iter().map(|&(node, _)| &document.nodes[node]) {
        let Some(index) = node.mesh else { continue };
        let primitives = index.of(&document.meshes, "mesh")?.primitives.iter();
        let counts = primitives.map(|primitive| Ok(primitive::count(document, primitive)? as u64));
        let each = in_mesh[index.0].map_or_else(|| counts.sum::<Result<u64>>(), Ok)?;
        in_mesh[index.0] = Some(each);
        let instances = scene::instance_count(document, node)? as u64;
        total = total.saturating_add(each.saturating_mul(instances));
    }
    Ok(total)
}

/// Adds every instance of the mesh of a `node` whose transform is `world`.
fn add_node(
    buffers: &Buffers,
    node: &Node,
    world: DMat4,
    worlds: &[DMat4],
    triangles: &mut Vec<[Vector; 3]>,
) -> Result<()> {
    let Some(mesh) = node.mesh else { return Ok(()) };
    let mesh = mesh.of(&buffers.document.meshes, "mesh")?;
    let pose = RestPose {
        weights: node.weights.as_ref().unwrap_or(&mesh.weights),
        joints: node.skin.map(|skin| scene::joints(buffers, skin, worlds)).transpose()?,
    };
    let (mut local, mut instances) = (Vec::new(), scene::instances(buffers, node)?.peekable());
    if instances.peek().is_some() {
        for primitive in &mesh.primitives {
            primitive::read(buffers, primitive, &pose, &mut local)?;
        }
    }
    // The joints alone place a skinned mesh.
    let frame = if pose.joints.is_some() { DMat4::IDENTITY } else { world };
    for instance in instances.take_while(|_| !local.is_empty()) {
        let instance = instance?;
        // A mirror reverses the winding, which would turn floors into ceilings.
        let is_mirrored = (world * instance).determinant() < 0.0;
        let transform = frame * instance;
        triangles.extend(local.iter().map(|&[a, b, c]| {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
            corners.map(|corner| transform.transform_point3(corner).as_vec3())
        }));
    }
    Ok(())
}
