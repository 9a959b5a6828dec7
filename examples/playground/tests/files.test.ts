// Levels of the user's own.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Player } from "./player.js";
import type { Vector } from "./status.js";
import { near, visit } from "./visit.js";

// Returns a square floor as glTF and its buffer. `place` makes a corner from two signs.
function floor(place: (a: number, b: number) => Vector, uri?: string) {
  const signs = [[-1, -1], [-1, 1], [1, 1], [-1, -1], [1, 1], [1, -1]];
  const bin = Buffer.from(new Float32Array(signs.flatMap(([a, b]) => place(a, b))).buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: bin.length }],
    buffers: [{ byteLength: bin.length, uri }],
  });
  return { json: json.padEnd(4 * Math.ceil(json.length / 4)), bin };
}

function glb({ json, bin }: ReturnType<typeof floor>) {
  const number = (value: number) => Buffer.from(new Uint32Array([value]).buffer);
  const chunks = [number(json.length), Buffer.from("JSON" + json), number(bin.length), Buffer.from("BIN\0"), bin];
  return Buffer.concat([Buffer.from("glTF"), number(2), number(28 + json.length + bin.length), ...chunks]);
}

// Returns an OBJ file of closed boxes, each of which is a middle and half its size.
function boxes(list: [Vector, Vector][], convert = (corner: number[]) => corner) {
  const faces = [[1, 2, 4, 3], [5, 7, 8, 6], [1, 5, 6, 2], [3, 4, 8, 7], [1, 3, 7, 5], [2, 6, 8, 4]];
  return list.flatMap(([middle, half]) => [
    ...Array.from({ length: 8 }, (_, bits) => `v ${convert(middle.map((at, axis) => at + (bits & (4 >> axis) ? 1 : -1) * half[axis])).join(" ")}`),
    ...faces.map((face) => `f ${face.map((corner) => corner - 9).join(" ")}`),
  ]).join("\n");
}

const houses = Array.from({ length: 9 }, (_, n): [Vector, Vector] => [[400 + 15 * (n % 3), 3, 15 * Math.floor(n / 3)], [4, 3, 4]]);
const town = (convert?: (corner: number[]) => number[]) => boxes([...houses, [[0, -1, 0], [1000, 1, 1000]]], convert);
const atHeight = (y: number, uri?: string) => floor((x, z) => [20 * x, y, 20 * z], uri);
const standsAt = (player: Player, y: number) => player.until((now) => now.isOnGround && Math.abs(now.footPosition[1] - y) < 1e-3);

test("levels open by picker and by drop, and a bad one changes nothing", visit({}, async (player) => {
  await player.click("Level");
  await player.pick("Open a file…", { "My Yard.GLB": glb(atHeight(7)) });
  await player.reads("My Yard.GLB has 2 triangles, and is 40.0 by 40.0 m");
  await standsAt(player, 7);
  near((await player.hold(["w"], 0.4)).speed, 2, 0.01);
  await player.shoot("level");

  const split = atHeight(-300, "buffers/split%20yard.bin");
  await player.drop({ "split.gltf": split.json });
  await player.reads("drop both together");
  await player.drop({ "cut.glb": glb(atHeight(1)).subarray(0, 60) });
  await player.reads("Cannot read the level cut.glb");
  await player.drop({ "yard.fbx": "" });
  await player.reads("yard.fbx is neither");
  await standsAt(player, 7);
  await player.drop({ "split.gltf": split.json, "split yard.bin": split.bin });
  await standsAt(player, -300);

  for (const label of ["Stations", "ship"]) await player.click(label);
  await player.until((now) => now.isOnPlatform && now.triangles == null);
}));

test("wrong units take one click, and the next level starts in its town in metres", visit({}, async (player) => {
  await player.drop({ "cad.obj": town(([x, y, z]) => [100 * x, -100 * z, 100 * y]) });
  await player.reads("It probably lies on its side and is 100 times too large.");
  await player.shoot("doubt");
  await player.click("Use scale 0.01 and Z up");
  assert.equal((await player.reads("cad.obj has 120 triangles, and is 2000.0 by 2000.0 m and 8.0 m high")).notice, null);

  await player.drop({ "town.obj": town() });
  assert.equal((await player.reads("town.obj has 120 triangles, and is 2000.0 by 2000.0 m and 8.0 m high")).notice, null);
  const [x, , z] = (await standsAt(player, 0)).footPosition;
  assert.ok(Math.hypot(x - 415, z - 15) < 40);
  await player.shoot("town");
}));

test("a level with no floor and a bad scale leave the page as it was", visit({}, async (player) => {
  await player.drop({ "yard.glb": glb(atHeight(7)) });
  await standsAt(player, 7);
  await player.drop({ "wall.glb": glb(floor((x, y) => [10 * x, 10 * y, 2])), "fast.toml": "max_walk_vel = 9" });
  assert.doesNotMatch((await player.reads("In wall.glb, the character finds no floor")).notice ?? "--", /--/);
  near((await player.hold(["w"], 0.4)).speed, 2, 0.01);
  await player.click("Level");
  for (const scale of ["0", "-1"]) {
    assert.equal((await player.enter("Scale", scale)).notice, `“Scale” must be above 0 m, and not ${scale} m.`);
  }
  await player.enter("Scale", "0,5");
  await player.reads("yard.glb has 2 triangles, and is 20.0 by 20.0 m");
  await standsAt(player, 3.5);
}));
