//! The triangles of one primitive of a glTF mesh.

use anyhow::{Context, Result, bail};
use sealegs::rapier3d::glamx::{DMat4, DVec3};

use super::accessor::{Buffers, Reader};
use super::extensions::missing_data;
use super::schema::{Document, Primitive, Whole};

const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

/// The shape that a node gives to its mesh when no animation plays.
pub struct RestPose<'a> {
    /// The weight of each morph target.
    pub weights: &'a [f64],
    /// The transform of each joint, if the mesh is skinned.
    pub joints: Option<Vec<DMat4>>,
}

/// Returns how many triangles a primitive has. Points and lines have none.
pub fn count(document: &Document, primitive: &Primitive) -> Result<usize> {
    let corners = || {
        let positions = primitive.attributes.get("POSITION");
        let Some(&positions) = positions else {
            // The format skips a primitive with no positions, unless an extension supplies them.
            let names = primitive.extensions.keys().filter(|name| !name.contains("material"));
            return if names.clone().next().is_some() { Err(missing_data(names)) } else { Ok(0) };
        };
        Ok(primitive.indices.unwrap_or(positions).of(&document.accessors, "accessor")?.count.0)
    };
    match mode(primitive) {
        0..TRIANGLES => Ok(0),
        TRIANGLES => Ok(corners()? / 3),
        STRIP | FAN => Ok(corners()?.saturating_sub(2)),
        other => bail!("a mesh has the mode {other}, which is not one of glTF 2.0"),
    }
}

fn mode(primitive: &Primitive) -> usize {
    primitive.mode.map_or(TRIANGLES, |mode| mode.0)
}

/// Adds a primitive's triangles, in its rest `pose`, to `triangles`.
pub fn read(
    buffers: &Buffers,
    primitive: &Primitive,
    pose: &RestPose,
    triangles: &mut Vec<[DVec3; 3]>,
) -> Result<()> {
    let count = count(buffers.document, primitive)?;
    if count == 0 {
        return Ok(());
    }
    let vertices = Vertices::open(buffers, primitive, pose)?;
    let indices = primitive.indices.map(|index| buffers.reader::<1>(index)).transpose()?;
    if vertices.positions.is_blank() || indices.as_ref().is_some_and(Reader::is_blank) {
        return Err(missing_data(primitive.extensions.keys()));
    }
    let corner = |at| match &indices {
        Some(indices) => vertices.get(indices.get(at)?[0] as usize),
        None => vertices.get(at),
    };
    for at in 0..count {
        let [a, b, c] = match mode(primitive) {
            TRIANGLES => [3 * at, 3 * at + 1, 3 * at + 2],
            // Every other triangle of a strip runs the other way round.
            STRIP => [at, at + 1 + at % 2, at + 2 - at % 2],
            _ => [0, at + 1, at + 2],
        };
        triangles.push([corner(a)?, corner(b)?, corner(c)?]);
    }
    Ok(())
}

struct Vertices<'a> {
    positions: Reader<'a, 3>,
    /// Each morph target's weight and displacements.
    morphs: Vec<(f64, Reader<'a, 3>)>,
    /// Sets of four joints for each vertex, with their weights.
    influences: Vec<[Reader<'a, 4>; 2]>,
    joints: &'a [DMat4],
}

impl<'a> Vertices<'a> {
    fn open(buffers: &'a Buffers, primitive: &Primitive, pose: &'a RestPose) -> Result<Self> {
        let attribute = |name: &str| primitive.attributes.get(name).copied();
        let morphs = (pose.weights.iter().zip(&primitive.targets))
            .filter(|(weight, _)| **weight != 0.0)
            .filter_map(|(weight, target)| Some((*weight, *target.get("POSITION")?)))
            .map(|(weight, index)| Ok((weight, buffers.reader(index)?)));
        let influences = (0..)
            .map_while(|set| {
                pose.joints.as_ref()?;
                attribute(&format!("JOINTS_{set}")).zip(attribute(&format!("WEIGHTS_{set}")))
            })
            .map(|(joints, weights)| Ok([buffers.reader(joints)?, buffers.reader(weights)?]));
        Ok(Self {
            positions: buffers.reader(attribute("POSITION").context("a mesh has no positions")?)?,
            morphs: morphs.collect::<Result<_>>()?,
            influences: influences.collect::<Result<_>>()?,
            joints: pose.joints.as_deref().unwrap_or_default(),
        })
    }

    fn get(&self, index: usize) -> Result<DVec3> {
        let position = self.positions.get(index).context("a face names a missing vertex")?;
        let mut position = DVec3::from(position);
        for (weight, displacements) in &self.morphs {
            position += *weight * DVec3::from(displacements.get(index)?);
        }
        let (mut skinned, mut total) = (DVec3::ZERO, 0.0);
        for [joints, weights] in &self.influences {
            let pairs = joints.get(index)?.into_iter().zip(weights.get(index)?);
            for (joint, weight) in pairs.filter(|(_, weight)| *weight != 0.0) {
                let joint = Whole(joint as usize).of(self.joints, "joint")?;
                (skinned, total) =
                    (skinned + weight * joint.transform_point3(position), total + weight);
            }
        }
        Ok(if total > 0.0 { skinned / total } else { position })
    }
}
