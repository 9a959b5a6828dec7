//! Wavefront OBJ, which `tobj` parses.

use anyhow::{Result, anyhow};
use sealegs::rapier3d::prelude::Vector;

/// Returns the triangles of every face, if `check_count` accepts their number.
pub fn triangles(text: &str, check_count: fn(u64) -> Result<()>) -> Result<Vec<[Vector; 3]>> {
    let (geometry, count) = geometry_of(text);
    check_count(count)?;
    let mut unread = geometry.as_bytes();
    let (models, _) =
        tobj::load_obj_buf(&mut unread, &Default::default(), |_| Ok(Default::default())).map_err(
            |error| {
                // The parser stops at a line that it cannot read. It checks indices at the end.
                let read = geometry[..geometry.len() - unread.len()].lines().count();
                match lines(text).nth(read - 1) {
                    Some(line) => anyhow!("line {read} (`{:.80}`): {error}", line.trim()),
                    None => anyhow!(error),
                }
            },
        )?;
    let mut triangles = Vec::new();
    for tobj::Model { mesh, .. } in models {
        let corner = |&index: &u32| Vector::from_slice(&mesh.positions[3 * index as usize..]);
        let mut corners = mesh.indices.iter().map(corner).peekable();
        let mut sizes = mesh.face_arities.iter().map(|&size| size as usize);
        while corners.peek().is_some() {
            let polygon: Vec<_> = corners.by_ref().take(sizes.next().unwrap_or(3)).collect();
            triangulate(&polygon, &mut triangles);
        }
    }
    Ok(triangles)
}

/// Returns the positions and the faces alone, on their own lines, with the number of triangles that
/// the faces make. No colour, normal, material or comment can then get a level refused.
fn geometry_of(text: &str) -> (String, u64) {
    let (mut geometry, mut count, mut statement) = (String::new(), 0, Vec::new());
    for line in lines(text).chain([""]) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        statement.extend(line.trim_end_matches('\\').split_whitespace());
        let is_continued = line.ends_with('\\') && matches!(statement.first(), Some(&("v" | "f")));
        if !is_continued {
            let kept = match statement.first() {
                Some(&"v") => 4,
                Some(&"f") => statement.len(),
                _ => 0,
            };
            count +=
                if statement.first() == Some(&"f") { kept.saturating_sub(3) } else { 0 } as u64;
            let words = statement.drain(..).take(kept).filter_map(|word| word.split('/').next());
            geometry.extend(words.flat_map(|word| [word, " "]));
        }
        geometry.push('\n');
    }
    (geometry, count)
}

/// Returns the lines, which may end as on Unix, on Windows or on an old Mac.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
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
