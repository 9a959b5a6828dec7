// Describing a collider's shape to Rust, as the enum in `shape.rs` has it.

import type { Writer } from "./bytes.js";
import type { Rotation, Vector } from "./math.js";
import type { GameCollider, RawColliders } from "./rapier.js";

/** The fields of every class of shape. Each class has its own few. */
interface Shape extends Record<"halfExtents" | "normal" | "scale" | "voxelSize" | "a" | "b" | "c", Vector> {
  type: number;
  radius: number;
  halfHeight: number;
  borderRadius?: number;
  vertices: Float32Array;
  indices: Uint32Array;
  nrows: number;
  heights: Float32Array;
  data: Int32Array;
  shapes: Shape[];
  positions: Vector[];
  rotations: Rotation[];
}

/** Each variant of the enum, in order: the numbers of its shape types in rapier.js, and how to write it. */
const VARIANTS: readonly [types: readonly number[], write: (to: Writer, shape: Shape) => void][] = [
  [[0], (to, ball) => to.float(ball.radius)],
  [[2], (to, capsule) => to.floats([capsule.halfHeight, capsule.radius])],
  [[3], (to, { a, b }) => [a, b].forEach((end) => to.vector(end))],
  [[17], (to, halfSpace) => to.vector(halfSpace.normal)],
  [[1, 12], rounded((to, cuboid) => to.vector(cuboid.halfExtents))],
  [[5, 13], rounded((to, { a, b, c }) => [a, b, c].forEach((corner) => to.vector(corner)))],
  [[10, 14], rounded((to, cylinder) => to.floats([cylinder.halfHeight, cylinder.radius]))],
  [[11, 15], rounded((to, cone) => to.floats([cone.halfHeight, cone.radius]))],
  [[9, 16], rounded(writeVertices)],
  [[4], (to, polyline) => writeParts(to, polyline, 2)],
  [[6], (to, mesh) => writeParts(to, mesh, 3)],
  [[7], writeHeightField],
  [[18], writeVoxels],
  [[8], writeCompound],
];

/** Writes the shape that the collider has now. Its `shape` is only a cache, which an edit leaves stale. */
export function writeShapeOf(to: Writer, collider: GameCollider, set: RawColliders): void {
  const shapes = collider.shape.constructor as unknown as { fromRaw(set: RawColliders, handle: number): Shape };
  const shape = shapes.fromRaw(set, collider.handle);
  // rapier.js does not tell a polyline's vertices, nor in version 0.19 a round cone's size. No edit changes those.
  const made = collider.shape as Shape;
  for (const field of ["vertices", "radius", "halfHeight"] as const) {
    if (!(field in shape) || shape[field] !== undefined) continue;
    if (made[field] === undefined)
      throw new Error(`rapier.js has lost the ${field} of a shape; give it to \`setShape\` again`);
    Object.assign(shape, { [field]: made[field] });
  }
  writeShape(to, shape);
}

function writeShape(to: Writer, shape: Shape): void {
  const variant = VARIANTS.findIndex(([types]) => types.includes(shape.type));
  // Rust complains of a type that is unknown.
  to.count(variant);
  VARIANTS[variant]?.[1](to, shape);
}

function rounded(writeInner: (to: Writer, shape: Shape) => void) {
  return (to: Writer, shape: Shape) => {
    writeInner(to, shape);
    if (to.flag(shape.borderRadius !== undefined)) to.float(shape.borderRadius as number);
  };
}

function writeVertices(to: Writer, { vertices }: Shape): void {
  to.count(vertices.length / 3);
  to.floats(vertices);
}

function writeParts(to: Writer, shape: Shape, corners: number): void {
  writeVertices(to, shape);
  to.count(shape.indices.length / corners);
  for (const index of shape.indices) to.count(index);
}

function writeHeightField(to: Writer, { nrows, heights, scale }: Shape): void {
  to.count(nrows + 1);
  to.count(heights.length);
  to.floats(heights);
  to.vector(scale);
}

function writeVoxels(to: Writer, { voxelSize, data }: Shape): void {
  to.vector(voxelSize);
  to.count(data.length / 3);
  for (const coordinate of data) to.signed(coordinate);
}

function writeCompound(to: Writer, { shapes, positions, rotations }: Shape): void {
  to.count(shapes.length);
  shapes.forEach((part, index) => {
    to.vector(positions[index]);
    to.rotation(rotations[index]);
    writeShape(to, part);
  });
}
