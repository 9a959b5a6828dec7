// One of each shape that rapier.js has.

import type { ColliderDesc } from "rapier-21";

import { type Rapier, turn, v } from "./rig.js";

/** Each has its name, a function that makes it, and the height of its top over its origin. */
export function shapesOf(rapier: Rapier): [string, () => ColliderDesc, number][] {
  const Desc = rapier.ColliderDesc;
  const cube = new Float32Array(
    [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [0, 1, 2].map((axis) => 2 * ((corner >> axis) & 1) - 1)),
  );
  const corners = [v(-4, 0, -4), v(0, 0, 4), v(4, 0, -4)] as const;
  const sheet = new Float32Array(corners.flatMap((corner) => corner.toArray()));
  // The heights differ along both axes away from the middle, so that rows and columns cannot be mistaken.
  const heights = new Float32Array(Array.from({ length: 5 * 8 }, (_, at) => (at % 5 === 0 || at < 5 ? -1 : 0.5)));
  const cells = new Int32Array([-2, -1, 0, 1].flatMap((x) => [-2, -1, 0, 1].flatMap((z) => [x, -1, z])));
  const shapes: [string, () => ColliderDesc, number][] = [
    ["ball", () => Desc.ball(1), 1],
    ["cuboid", () => Desc.cuboid(2, 1, 3), 1],
    ["round cuboid", () => Desc.roundCuboid(2, 1, 3, 0.2), 1.2],
    ["capsule", () => Desc.capsule(1, 0.5), 1.5],
    ["cylinder", () => Desc.cylinder(1, 2), 1],
    ["round cylinder", () => Desc.roundCylinder(1, 2, 0.2), 1.2],
    ["cone", () => Desc.cone(1, 2), 1],
    ["round cone", () => Desc.roundCone(1, 2, 0.2), 1.2],
    ["segment", () => Desc.segment(v(-2), v(2)), 0],
    ["polyline", () => Desc.polyline(new Float32Array([-2, 0, 0, 1, 0, 0, 2, -1, 0])), 0],
    ["triangle", () => Desc.triangle(...corners), 0],
    ["round triangle", () => Desc.roundTriangle(...corners, 0.2), 0.2],
    ["hull", () => Desc.convexHull(cube) as ColliderDesc, 1],
    ["round hull", () => Desc.roundConvexHull(cube, 0.2) as ColliderDesc, 1.2],
    ["mesh", () => Desc.trimesh(sheet, new Uint32Array([0, 1, 2])), 0],
    ["height field", () => Desc.heightfield(4, 7, heights, v(14, 2, 8)), 1],
    ["grid of voxels", () => Desc.voxels(cells, v(1, 0.5, 1)), 0],
    ["half-space", () => new Desc(new rapier.HalfSpace(v(0, 1, 0))), 0],
  ];
  const parts = () => [new rapier.Ball(0.5), new rapier.Cuboid(0.5, 2, 2)];
  const compound = () => Desc.compound(parts(), [v(), v(0, 1, 0)], [turn(v()), turn(v(0, 0, Math.PI / 2))]);
  return "compound" in Desc ? [...shapes, ["compound", compound, 1.5]] : shapes;
}
