// The worlds that the benchmark walks in.

import { readFileSync } from "node:fs";

import type RAPIER from "rapier-21";
import type { World } from "rapier-21";

export type Rapier = typeof RAPIER;

export interface Scene {
  name: string;
  /** Fills the world, and returns where the capsule's centre starts. */
  build(rapier: Rapier, world: World): [number, number, number];
  /** Moves whatever the game moves before each tick. */
  drive?(world: World, time: number): void;
}

function mesh(rapier: Rapier, world: World, vertices: number[], indices: number[]): void {
  world.createCollider(rapier.ColliderDesc.trimesh(new Float32Array(vertices), new Uint32Array(indices)));
}

/** Reads the faces of an OBJ file, and starts on the floor that has most room around it. */
function level(path: string): Scene["build"] {
  const lines = readFileSync(path, "utf8")
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const vertices = lines.filter(([kind]) => kind === "v").flatMap((words) => words.slice(1, 4).map(Number));
  const faces = lines.filter(([kind]) => kind === "f").map((words) => words.slice(1).map((word) => parseInt(word) - 1));
  const indices = faces.flatMap((face) => face.slice(2).flatMap((corner, at) => [face[0], face[at + 1], corner]));
  return (rapier, world) => {
    mesh(rapier, world, vertices, indices);
    world.step();
    const reach = ([x, y, z]: number[], [dx, dy, dz]: number[]) => {
      return world.castRay(new rapier.Ray({ x, y, z }, { x: dx, y: dy, z: dz }), 20, true)?.timeOfImpact ?? 0;
    };
    const middle = (face: number[], axis: number) =>
      face.reduce((sum, corner) => sum + vertices[3 * corner + axis], 0) / face.length;
    const places = faces.map((face): [number, number, number] => [
      middle(face, 0),
      middle(face, 1) + 0.95,
      middle(face, 2),
    ]);
    const sides = [
      [1, 0, 0],
      [-1, 0, 0],
      [0, 0, 1],
      [0, 0, -1],
    ];
    const room = (place: number[]) =>
      Math.abs(reach(place, [0, -1, 0]) - 0.95) > 0.01 ? 0 : Math.min(...sides.map((side) => reach(place, side)));
    return places
      .map((place) => ({ place, room: room(place) }))
      .reduce((best, next) => (next.room > best.room ? next : best)).place;
  };
}

/** Each of the `levels` is an OBJ file in metres, with Y up. */
export function scenes(levels: string[]): Scene[] {
  const floor: Scene["build"] = (rapier, world) => {
    world.createCollider(rapier.ColliderDesc.cuboid(50, 0.5, 50), world.createRigidBody(rapier.RigidBodyDesc.fixed()));
    return [0, 1.42, 0];
  };
  const tiles: Scene["build"] = (rapier, world) => {
    for (let n = 0; n < 1600; n++) {
      world.createCollider(
        rapier.ColliderDesc.cuboid(0.5, 0.5, 0.5).setTranslation((n % 40) - 20, 0, Math.floor(n / 40) - 20),
      );
    }
    return [0, 1.42, 0];
  };
  const hills: Scene["build"] = (rapier, world) => {
    const places = Array.from({ length: 81 * 81 }, (_, at) => [(at % 81) / 2 - 20, Math.floor(at / 81) / 2 - 20]);
    const cells = places.map((_, at) => at).filter((at) => at % 81 < 80 && at < 81 * 80);
    const vertices = places.flatMap(([x, z]) => [x, 0.4 * Math.sin(x) * Math.sin(z), z]);
    mesh(
      rapier,
      world,
      vertices,
      cells.flatMap((at) => [at, at + 81, at + 1, at + 1, at + 81, at + 82]),
    );
    return [0, 0.95, 0];
  };
  const deck: Scene = {
    name: "deck",
    build(rapier, world) {
      world.createCollider(
        rapier.ColliderDesc.cuboid(50, 0.5, 50),
        world.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased()),
      );
      return [0, 1.42, 0];
    },
    drive: (world, time) => world.getRigidBody(0).setNextKinematicTranslation({ x: 3 * Math.sin(time), y: 0, z: 0 }),
  };
  const named = levels.map((path) => ({ name: path.replace(/^.*[/\\]/, ""), build: level(path) }));
  return [
    { name: "floor", build: floor },
    { name: "tiles", build: tiles },
    { name: "hills", build: hills },
    deck,
    ...named,
  ];
}
