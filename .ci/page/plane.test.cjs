// The course in two dimensions, and maps of the user's own.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { near, visit } = require("./visit.cjs");

const standsAt = (player, y) =>
  player.until(({ plane }, y) => plane?.isOnGround && Math.abs(plane.footPosition[1] - y) < 0.01, y);

test("the 2D course is played from the side and from above", visit({}, async (player) => {
  await player.click("twoD");
  await standsAt(player, 144);
  // The preset walks at 4.5 tiles a second, and a tile has 16 pixels.
  await player.keys.down("d");
  const [first, last] = [await player.wait(0.3), await player.wait(0.6)];
  await player.keys.up("d");
  near((last.plane.footPosition[0] - first.plane.footPosition[0]) / (last.time - first.time), 72, 0.1);

  const goTo = async (name) => {
    while ((await player.status()).plane.station !== name) {
      await player.keys.press("n");
      await player.frames(3);
    }
  };
  await goTo("one-way");
  await player.wait(0.2);
  await player.hold(["Space"], 0.8);
  await standsAt(player, 112);
  await player.shoot("plane-course");
  await goTo("raft");
  await player.until(({ plane }) => plane.isOnPlatform);
  await player.shoot("plane-top-down");
  await player.click("twoD");
  await player.until((now) => now.plane == null && now.isOnGround);
}));

test("a dropped map is played, and a bad one changes nothing", visit({}, async (player) => {
  const tileset = `<tileset name="rock" tilewidth="8" tileheight="8" tilecount="1" columns="1">
    <image source="rock.png" width="8" height="8"/></tileset>`;
  const tmx = `<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="sets/rock.tsx"/>
    <layer name="Collision" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,1,1,1,1</data></layer></map>`;
  await player.drop({ "cave.tmx": tmx });
  await player.notice("rock.tsx");
  assert.equal((await player.status()).plane, null);
  await player.drop({ "cave.tmx": tmx, "rock.tsx": tileset });
  await player.notice("cave.tmx has 4 shapes");
  await standsAt(player, 16);
  await player.shoot("plane-map");

  const floor = { id: 1, x: 0, y: 90, width: 200, height: 10 };
  const layers = [{ type: "objectgroup", name: "Collision", objects: [floor] }];
  const json = { orientation: "orthogonal", width: 20, height: 10, tilewidth: 10, tileheight: 10, tilesets: [], layers };
  await player.drop({ "yard.json": JSON.stringify(json) });
  await standsAt(player, 90);
}));
