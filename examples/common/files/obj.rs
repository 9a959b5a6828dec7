//! Wavefront OBJ.

use anyhow::{Result, anyhow};
use sealegs::rapier3d::prelude::Vector;

pub fn triangles(text: &str) -> Result<Vec<[Vector; 3]>> {
    let joined = text.replace("\\\n", " ");
    let lines: Vec<String> = joined.lines().map(geometry_of).collect();
    let models = parse(&lines).map_err(|error| {
        // The parser names no line, but the shortest start of the file that fails ends on it.
        let counts: Vec<usize> = (1..=lines.len()).collect();
        let good = counts.partition_point(|&count| parse(&lines[..count]).is_ok());
        anyhow!(
            "line {} (`{}`): {error}",
            good + 1,
            joined.lines().nth(good).unwrap_or_default().trim()
        )
    })?;
    let mut triangles = Vec::new();
    for tobj::Model { mesh, .. } in models {
        let mut corners = mesh
            .indices
            .iter()
            .map(|&index| Vector::from_slice(&mesh.positions[3 * index as usize..]));
        let sizes = mesh.face_arities.iter().map(|&size| size as usize).chain(std::iter::repeat(3));
        for size in sizes {
            let polygon: Vec<_> = corners.by_ref().take(size).collect();
            if polygon.is_empty() {
                break;
            }
            triangulate(&polygon, &mut triangles);
        }
    }
    Ok(triangles)
}

fn parse(lines: &[String]) -> Result<Vec<tobj::Model>, tobj::LoadError> {
    let no_materials = |_: &_| Err(tobj::LoadError::OpenFileFailed);
    let loaded = tobj::load_obj_buf(
        &mut lines.join("\n").as_bytes(),
        &tobj::LoadOptions::default(),
        no_materials,
    )?;
    Ok(loaded.0)
}

/// Only what a collider needs of a line: no comment, colour, texture or normal.
fn geometry_of(line: &str) -> String {
    let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
    let kept: Vec<&str> = match words.next() {
        Some("v") => ["v"].into_iter().chain(words.take(3)).collect(),
        Some("f") => {
            ["f"].into_iter().chain(words.filter_map(|word| word.split('/').next())).collect()
        }
        _ => Vec::new(),
    };
    kept.join(" ")
}

/// Clips ears, because a fan would fill in a concave polygon's notch.
fn triangulate(polygon: &[Vector], triangles: &mut Vec<[Vector; 3]>) {
    if let [a, b, c] = *polygon {
        return triangles.push([a, b, c]);
    }
    let points: Vec<_> = polygon.iter().map(|point| point.as_dvec3().to_array()).collect();
    let (mut flat, mut indices) = (Vec::new(), Vec::<usize>::new());
    if earcut::utils3d::project3d_to_2d(&points, points.len(), &mut flat) {
        earcut::Earcut::new().earcut(flat, &[], &mut indices);
    }
    triangles.extend(indices.chunks_exact(3).map(|corners| [0, 1, 2].map(|i| polygon[corners[i]])));
}
