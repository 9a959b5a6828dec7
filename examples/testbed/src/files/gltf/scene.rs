//! Where a glTF scene puts its nodes, and the instances of their meshes.

use anyhow::{Context, Result, ensure};
use sealegs::rapier3d::glamx::{DMat4, DQuat, DVec3};

use super::accessor::Buffers;
use super::extensions::missing_data;
use super::schema::{Document, Node, Whole};

/// The format gives each node one parent, but some exporters share nodes. This many visits to a
/// shared node are allowed, which stops a scene whose nodes contain one another.
const MAX_REPEATS: usize = 1_000_000;

/// Returns each node of the scene, by its index, with its transform to the world.
pub fn placements(document: &Document) -> Result<Vec<(usize, DMat4)>> {
    let mut placed = Vec::new();
    let (mut children, mut parent) = (&roots(document)?, DMat4::IDENTITY);
    for visited in 0.. {
        for child in children {
            placed.push((child.0, parent * transform(child.of(&document.nodes, "node")?)));
        }
        ensure!(
            placed.len() <= document.nodes.len() + MAX_REPEATS,
            "its nodes contain one another, or are shared over {MAX_REPEATS} times"
        );
        let Some(&(node, world)) = placed.get(visited) else { break };
        (children, parent) = (&document.nodes[node].children, world);
    }
    Ok(placed)
}

/// Returns the top nodes of the default scene, or else of the first scene that has any. A file
/// with no such scene gives every node that has no parent.
fn roots(document: &Document) -> Result<Vec<Whole>> {
    let default = document.scene.map(|index| index.of(&document.scenes, "scene")).transpose()?;
    let mut scenes = default.into_iter().chain(&document.scenes);
    if let Some(scene) = scenes.find(|scene| !scene.nodes.is_empty()) {
        return Ok(scene.nodes.clone());
    }
    let children = document.nodes.iter().flat_map(|node| &node.children);
    let children: std::collections::HashSet<_> = children.map(|child| child.0).collect();
    Ok((0..document.nodes.len()).filter(|node| !children.contains(node)).map(Whole).collect())
}

fn transform(node: &Node) -> DMat4 {
    match &node.matrix {
        Some(matrix) => DMat4::from_cols_array(matrix),
        None => compose(Some(node.translation), node.rotation, node.scale),
    }
}

fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DMat4 {
    // A quantised rotation is only roughly of unit length.
    let rotation = rotation.map(DQuat::from_array).filter(|turn| turn.length() > 0.0);
    DMat4::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation.map_or(DQuat::IDENTITY, DQuat::normalize),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}

/// Returns how many times a node draws its mesh.
pub fn instance_count(document: &Document, node: &Node) -> Result<usize> {
    let Some(instancing) = &node.extensions.instancing else { return Ok(1) };
    let any = instancing.attributes.values().next().context("its instances have no attributes")?;
    Ok(any.of(&document.accessors, "accessor")?.count.0)
}

/// Returns the transform of each instance of a node's mesh, in the node's frame.
pub fn instances(buffers: &Buffers, node: &Node) -> Result<impl Iterator<Item = Result<DMat4>>> {
    let attribute = |name| node.extensions.instancing.as_ref()?.attributes.get(name).copied();
    let translations = attribute("TRANSLATION").map(|index| buffers.reader(index)).transpose()?;
    let rotations = attribute("ROTATION").map(|index| buffers.reader(index)).transpose()?;
    let scales = attribute("SCALE").map(|index| buffers.reader(index)).transpose()?;
    if translations.as_ref().is_some_and(|reader| reader.is_blank()) {
        return Err(missing_data(&buffers.document.extensions_used));
    }
    Ok((0..instance_count(buffers.document, node)?).map(move |at| {
        Ok(compose(
            translations.as_ref().map(|reader| reader.get(at)).transpose()?,
            rotations.as_ref().map(|reader| reader.get(at)).transpose()?,
            scales.as_ref().map(|reader| reader.get(at)).transpose()?,
        ))
    }))
}

/// Returns the transform that each joint of a skin gives to its vertices. `worlds` has the
/// transform of each node.
pub fn joints(buffers: &Buffers, skin: Whole, worlds: &[DMat4]) -> Result<Vec<DMat4>> {
    let skin = skin.of(&buffers.document.skins, "skin")?;
    let unbinds = skin.inverse_bind_matrices.map(|index| buffers.reader(index)).transpose()?;
    let joint = |(at, node): (usize, &Whole)| {
        let unbind = unbinds.as_ref().map(|reader| reader.get(at)).transpose()?;
        let unbind = unbind.map_or(DMat4::IDENTITY, |numbers| DMat4::from_cols_array(&numbers));
        Ok(*node.of(worlds, "node")? * unbind)
    };
    skin.joints.iter().enumerate().map(joint).collect()
}
