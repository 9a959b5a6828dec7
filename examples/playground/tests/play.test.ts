// Playing with the keyboard, the mouse and a gamepad. The speeds are those of the default config.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import type { Player } from "./player.js";
import { SOFTWARE, distance, near, visit } from "./visit.js";

async function assertRides(player: Player, test: TestContext) {
  const first = await player.wait(0.5);
  let [slip, travel] = [0, 0];
  for (let sample = 0; sample < 16; sample++) {
    const now = await player.wait(0.25);
    assert.ok(now.isOnPlatform && now.station == "ship");
    slip = Math.max(slip, distance(now.placeOnDeck, first.placeOnDeck));
    travel = Math.max(travel, distance(now.position, first.position));
  }
  test.diagnostic(`carried ${travel.toFixed(2)} m, slipped ${(1e3 * slip).toFixed(3)} mm`);
  assert.ok(travel > 0.3 && slip < 1e-4);
}

test("a first visit in software falls back to WebGL2, turns plain, and rides the ship", visit({ query: "" }, async (player, test) => {
  assert.ok(await player.page.evaluate("navigator.gpu.requestAdapter().then((adapter) => !adapter)"));
  assert.equal((await player.until((now) => now.isPlain)).backend, "WebGL2");
  await assertRides(player, test);
  await player.shoot("ship");

  const start = performance.now();
  await player.frames(100);
  const rate = 100e3 / (performance.now() - start);
  test.diagnostic(`${rate.toFixed(1)} frames a second`);
  assert.ok(rate >= 10);

  const before = await player.frames();
  await player.keys.press("Space");
  await player.until((now) => !now.isOnGround);
  await player.until((now) => now.isOnPlatform);
  await player.click("Restart");
  await player.hold(["w"], 0.4);
  assert.ok(distance((await player.wait(0.5)).placeOnDeck, before.placeOnDeck) > 0.4);
  await assertRides(player, test);

  for (const label of ["View", "Plain drawing", "Capsules", "Contacts and velocities"]) await player.click(label);
  assert.equal((await player.wait(3)).isPlain, false);
  await player.shoot("full");
}));

const WEBGPU = [...SOFTWARE, "--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"];
test("WebGPU is used where it has an adapter", visit({ flags: WEBGPU }, async (player, test) => {
  assert.equal((await player.frames()).backend, "WebGPU");
  await assertRides(player, test);
  for (const label of ["View", "Plain drawing"]) await player.click(label);
  await player.shoot("webgpu");
}));

test("the keys run, dash and climb, and the mouse looks round", visit({}, async (player) => {
  for (const label of ["Stations", "dash"]) await player.click(label);
  const start = await player.wait(0.2);
  await player.keys.press("x");
  near((await player.wait(1)).position[0] - start.position[0], 20 * 0.2, 0.05);

  await player.click("ladder");
  await player.keys.down("e");
  await player.keys.down("w");
  await player.until((now) => now.footPosition[1] > 1.5);
  await player.keys.up("w");
  await player.shoot("ladder");
  await player.keys.down("w");
  await player.until((now) => now.isOnPlatform && now.footPosition[1] > 3.99);
  for (const key of ["w", "e"]) await player.keys.up(key);

  await player.keys.press("n");
  await player.until((now) => now.station == "ledge");
  near((await player.hold(["Shift", "d"], 0.5)).speed, 5, 0.01);
  await player.until((now) => now.speed == 0);

  // A drag of 200 pixels turns the view by 1.2 rad, and to the right of +X is +Z.
  const [{ mouse }, [x, y]] = [player.page, player.scene];
  await mouse.move(x, y);
  await mouse.down();
  await player.frames(2);
  await mouse.move(x + 200, y);
  await player.frames(2);
  await mouse.up();
  const { looksAlong } = await player.wait(0.2);
  near(Math.atan2(looksAlong[2], looksAlong[0]), 1.2, 0.01);

  await player.click("doorway");
  await player.until((now) => now.station == "doorway");
  await player.wait(7);
  await player.shoot("crowd");
}));

test("a key that is let go in another window stops the character", visit({ query: "?plain&station=characters" }, async (player) => {
  // Playwright otherwise tells each page that it always has the focus.
  await player.browser.send("Emulation.setFocusEmulationEnabled", { enabled: false });
  await player.keys.down("a");
  await player.until((now) => now.speed > 1.9);
  const other = await player.page.context().newPage();
  await other.bringToFront();
  await player.page.waitForFunction(() => !document.hasFocus());
  await player.page.bringToFront();
  assert.equal((await player.wait(1)).speed, 0);
  near((await player.hold(["d"], 0.4)).speed, 2, 0.01);
}));

test("a key that does nothing, a swim and a fall each get a word", visit({}, async (player) => {
  const words = { z: "does nothing", h: "No helm is in reach", q: "no one-way deck", e: "Keep holding grab" };
  for (const [key, word] of Object.entries(words)) {
    await player.keys.press(key);
    await player.reads(word);
  }
  await player.keys.down("d");
  await player.reads("You are swimming");
  await player.keys.up("d");
  await player.wait(2);
  await player.shoot("swimming");
  await player.keys.down("d");
  await player.keys.down("Space");
  await player.until((now) => now.isOnGround && Math.abs(now.footPosition[1]) < 1e-3);
  await player.keys.up("Space");

  await player.keys.up("d");
  for (const label of ["Stations", "stairs"]) await player.click(label);
  await player.keys.down("s");
  const now = await player.reads("You fell off the world");
  assert.ok(now.station == "stairs" && now.footPosition[1] > -0.1);
}));

// No browser lets a script plug in a gamepad, so the page is given one through the Gamepad API.
declare const pad: { axes: number[]; buttons: Partial<GamepadButton>[] };
const plugIn = (page: Page) => page.addInitScript(() => {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  const pad = { id: "pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
  Object.assign(window, { pad });
  Object.assign(navigator, { getGamepads: () => [pad] });
});
test("a gamepad walks, runs, jumps and looks", visit({ query: "?plain&station=jumps", prepare: plugIn }, async (player) => {
  const tilt = (...axes: number[]) => player.page.evaluate((axes) => (pad.axes = axes), axes);
  const set = (index: number, pressed: boolean) =>
    player.page.evaluate(({ index, pressed }) => (pad.buttons[index] = { pressed, value: +pressed }), { index, pressed });
  await set(0, true);
  await player.until((now) => now.footPosition[1] > 2);
  await set(0, false);
  await set(9, true);
  const start = await player.until((now) => now.station == "side-on");

  await tilt(0, -1, 0, 0);
  const walking = await player.wait(0.5);
  near(walking.speed, 2, 0.01);
  assert.ok(walking.position[0] > start.position[0] + 0.5);
  await tilt(1, 0, 0, 0);
  await set(7, true);
  const running = await player.wait(0.6);
  near(running.speed, 5, 0.01);
  assert.ok(running.position[2] > start.position[2] + 1);
  await tilt(0, 0, 1, 0);
  await player.until((now) => now.looksAlong[2] > 0.5 && now.speed == 0);
}));
