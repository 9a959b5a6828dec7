// The course in two dimensions, and maps of the user's own.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Player } from "./player.js";
import { distance, near, visit } from "./visit.js";

const standsAt = (player: Player, y: number) =>
  player.until(({ plane }) => plane?.isOnGround && Math.abs(plane.footPosition[1] - y) < 0.01);

async function walkingSpeed(player: Player) {
  await player.keys.down("d");
  const [first, last] = [await player.wait(0.3), await player.wait(0.6)];
  await player.keys.up("d");
  return distance(last.plane?.footPosition ?? null, first.plane?.footPosition ?? null) / (last.time - first.time);
}

test("the 2D course is played from the side and from above", visit({}, async (player) => {
  await player.click("Stations");
  await player.click("2D tiles");
  await standsAt(player, 144);
  // The preset walks at 4.5 tiles a second, and a tile has 16 pixels.
  near(await walkingSpeed(player), 72, 0.1);
  await player.keys.press("f");
  await player.reads("only in three dimensions");

  await player.click("2D one-way");
  await player.wait(0.2);
  await player.hold(["Space"], 0.8);
  await standsAt(player, 112);
  await player.click("2D raft");
  await player.until(({ plane }) => plane?.isOnPlatform);
  await player.click("ship");
  await player.until((now) => now.plane == null && now.isOnGround);
}));

test("a config in two dimensions outlasts a restart", visit({ query: "?plain&station=2d" }, async (player) => {
  await player.drop({ "slow.toml": "max_walk_vel = 1" });
  await player.reads("Loaded slow.toml");
  await player.click("Restart");
  near(await walkingSpeed(player), 16, 0.1);
}));

test("a dropped map is played, and a bad one changes nothing", visit({}, async (player) => {
  const tileset = `<tileset name="rock" tilewidth="8" tileheight="8" tilecount="1" columns="1">
    <image source="rock.png" width="8" height="8"/></tileset>`;
  const tmx = `<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="sets/rock.tsx"/>
    <layer name="Collision" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,1,1,1,1</data></layer></map>`;
  await player.drop({ "cave.tmx": tmx });
  await player.reads("rock.tsx");
  assert.equal((await player.frames()).plane, null);
  await player.drop({ "cave.tmx": tmx, "rock.tsx": tileset });
  await player.reads("cave.tmx has 4 shapes");
  await standsAt(player, 16);
  await player.shoot("plane-map");

  const floor = { id: 1, x: 0, y: 90, width: 200, height: 10 };
  const layers = [{ type: "objectgroup", name: "Collision", objects: [floor] }];
  const json = { orientation: "orthogonal", width: 20, height: 10, tilewidth: 10, tileheight: 10, tilesets: [], layers };
  await player.drop({ "yard.json": JSON.stringify(json) });
  await standsAt(player, 90);
}));
