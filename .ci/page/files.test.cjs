// Tuning, configs and levels of the user's own.

const assert = require("node:assert/strict");
const { readFile } = require("node:fs/promises");
const { test } = require("node:test");
const { near, visit } = require("./visit.cjs");

// Returns a square floor as glTF and its buffer. `place` makes a corner from two signs.
function floor(place, uri) {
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

function glb({ json, bin }) {
  const number = (value) => Buffer.from(new Uint32Array([value]).buffer);
  const chunks = [number(json.length), Buffer.from("JSON" + json), number(bin.length), Buffer.from("BIN\0"), bin];
  return Buffer.concat([Buffer.from("glTF"), number(2), number(28 + json.length + bin.length), ...chunks]);
}

const atHeight = (y, uri) => floor((x, z) => [20 * x, y, 20 * z], uri);
const standsAt = (player, y) => player.until((now, y) => now.isOnGround && Math.abs(now.footPosition[1] - y) < 1e-3, y);

async function walkingSpeed(player) {
  await player.keys.press("r");
  await player.frames(2);
  return (await player.hold(["s"], 0.4)).speed;
}

test("a setting is changed, saved, replaced by a preset and loaded again", visit({ query: "?plain&station=ladder" }, async (player) => {
  near(await walkingSpeed(player), 2, 0.01);
  await player.enter("walkingSpeed", "3.5");
  near(await walkingSpeed(player), 3.5, 0.01);
  await player.enter("walkingSpeed", "-1");
  await player.notice("max_walk_vel");
  near(await walkingSpeed(player), 3.5, 0.01);

  // The name's letters are also keys of the game: N would go to the next station.
  for (const name of ["nimble.toml", "nimble.json"]) {
    await player.enter("configName", name);
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.click("save")]);
    assert.deepEqual([download.suggestedFilename(), (await player.status()).station], [name, "ladder"]);
    await player.click("platformer");
    near(await walkingSpeed(player), 4.5, 0.01);
    await player.pick("load", { [name]: await readFile(await download.path()) });
    await player.notice(`Loaded ${name}`);
    near(await walkingSpeed(player), 3.5, 0.01);
  }
  await player.drop({ "typo.toml": "max_walk_vel = 1\njump_val = 3\n" });
  await player.notice("jump_val");
  await player.shoot("bad-config");
  near(await walkingSpeed(player), 3.5, 0.01);
}));

test("levels open by picker and by drop, and a bad one changes nothing", visit({}, async (player) => {
  await player.pick("openLevel", { "My Yard.GLB": glb(atHeight(7)) });
  await player.notice("My Yard.GLB has 2 triangles. It is 40.0 by 40.0 m");
  await standsAt(player, 7);
  near((await player.hold(["w"], 0.4)).speed, 2, 0.01);
  await player.shoot("level");

  const split = atHeight(-300, "buffers/split%20yard.bin");
  await player.drop({ "split.gltf": split.json });
  await player.notice("drop both together");
  await player.drop({ "cut.glb": glb(atHeight(1)).subarray(0, 60) });
  await player.notice("cannot read the level cut.glb");
  await player.drop({ "yard.fbx": "" });
  await player.notice("yard.fbx is neither");
  await standsAt(player, 7);
  await player.drop({ "split.gltf": split.json, "split yard.bin": split.bin });
  await standsAt(player, -300);

  // This floor is in centimetres with Z up, so at first it is a wall.
  await player.drop({ "cad.glb": glb(floor((y, x) => [1000 * x, 1000 * y, 250])) });
  await player.notice("2000.0 m high");
  await player.shoot("advice");
  await player.click("centimetres");
  await player.click("zUp");
  await player.notice("It is 20.0 by 20.0 m");
  await standsAt(player, 2.5);

  await player.click("ship");
  await player.until((now) => now.isOnPlatform && now.triangles == null);
}));
