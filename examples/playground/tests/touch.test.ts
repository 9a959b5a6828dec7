// Playing with fingers, and the layout on small screens.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Place } from "./player.js";
import { DESKTOP, PHONE, near, visit } from "./visit.js";

test("one thumb walks and runs while another jumps and looks", visit({ device: PHONE, query: "?plain&station=characters" }, async (player) => {
  const [[x, y], jump] = [(await player.find("Move")).place, (await player.find("Jump")).place];
  // The stick's radius is 52 pixels. The camera looks along +X, so its right is +Z.
  const start = await player.touch(0, [x, y]);
  await player.touch(0, [x - 26, y]);
  near((await player.wait(0.4)).speed, 1, 0.01);
  await player.touch(0, [x + 90, y]);
  const running = await player.wait(0.6);
  near(running.speed, 5, 0.01);
  assert.ok(running.position[2] > start.position[2]);
  await player.touch(0, [x, y - 55]);
  await player.touch(1, jump);
  await player.until((now) => now.footPosition[1] > 0.8);
  await player.lift(1);
  const landed = await player.until((now) => now.isOnGround);
  assert.deepEqual(landed.looksAlong, start.looksAlong);
  await player.touch(0, [x, y + 55]);

  // A drag of 100 pixels turns the view by 0.6 rad.
  await player.touch(1, [200, 400]);
  await player.touch(1, [300, 400]);
  const { looksAlong } = await player.lift(1);
  near(Math.atan2(looksAlong[2], looksAlong[0]), 0.6, 0.01);
  near((await player.wait(0.3)).speed, 2, 0.01);
  await player.lift(0);
  await player.until((now) => now.speed == 0);
}));

test("a pinch zooms, and taps crouch, grab and tune", visit({ device: PHONE, query: "?plain&station=ladder" }, async (player) => {
  const start = await player.touch(0, [150, 400]);
  await player.touch(1, [230, 400]);
  await player.touch(1, [310, 400]);
  for (const id of [0, 1]) await player.lift(id);
  const zoomed = await player.wait(0.3);
  near(zoomed.cameraDistance, start.cameraDistance / 2, 0.01);
  assert.deepEqual(zoomed.looksAlong, start.looksAlong);

  for (const animation of ["Crouch", "Idle"]) {
    await player.click("Crouch");
    assert.equal((await player.wait(0.3)).animation, animation);
  }
  await player.reads("Hold grab, and walk");
  await player.click("Grab");
  const [x, y] = (await player.find("Move")).place;
  await player.touch(0, [x, y]);
  await player.touch(0, [x, y - 55]);
  await player.until((now) => now.footPosition[1] > 1.5);
  await player.lift(0);

  // A button that is switched on lets go when a panel hides it.
  await player.click("Tuning");
  await player.until((now) => now.animation != "Climb");
  await player.enter("Walking speed", "3,5");
  assert.equal((await player.find("Walking speed", 1)).text, "3.5 m/s");
}));

test("a finger scrolls over a slider, and moves it only sideways", visit({ device: PHONE }, async (player) => {
  await player.click("Tuning");
  const swipe = async (by: Place) => {
    const [, y] = (await player.find("Walking speed")).place;
    for (const share of [0, 0.25, 0.5, 1]) await player.touch(0, [200 + share * by[0], y + 38 + share * by[1]]);
    await player.lift(0);
    const { text, place } = await player.find("Walking speed", 1);
    return { speed: parseFloat(text), rise: y - place[1] };
  };
  const upwards = await swipe([5, -80]);
  assert.equal(upwards.speed, 2);
  near(upwards.rise, 80, 3);
  const sideways = await swipe([185, 5]);
  assert.equal(sideways.speed, 10);
  near(sideways.rise, 0, 3);
  // The slider goes from 0 to 10 m/s, across nearly all of the screen.
  await player.page.touchscreen.tap(190, (await player.find("Walking speed")).place[1] + 38);
  near(parseFloat((await player.find("Walking speed", 1)).text), 5, 0.3);
}));

const screens = [[360, 640, 2], [390, 844, 3], [640, 360, 2]];
for (const [width, height, deviceScaleFactor] of screens) {
  const device = { ...PHONE, viewport: { width, height }, deviceScaleFactor };
  test(`the scene fills ${width} by ${height} at a ratio of ${deviceScaleFactor}`, visit({ device }, async (player) => {
    const canvas = await player.page.locator("#view").evaluate((view: HTMLCanvasElement) => [view.width, view.height]);
    assert.deepEqual(canvas, [width * deviceScaleFactor, height * deviceScaleFactor]);
    const { texts } = await player.frames(2);
    assert.ok(texts.every(([, x, y]) => Math.hypot(x - width / 2, y - height / 2) > 60), "Text hides the character.");
    await player.shoot(`screen-${width}`);
    for (const panel of ["Stations", "Tuning", "Level", "View", "Controls"]) {
      await player.click(panel);
      await player.shoot(`screen-${width}-${panel}`);
      await player.click("Done");
      assert.equal((await player.frames()).texts.length, texts.length);
    }
  }));
}

for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`every station is pictured on a ${name}`, visit({ device }, async (player) => {
    const seen = new Set<string | null>();
    for (let now = await player.wait(0.3); !seen.has(now.station); now = await player.wait(0.3)) {
      seen.add(now.station);
      assert.ok(now.notice == null && (now.plane || now.cameraDistance > 3), `${now.station}: ${now.cameraDistance}`);
      await player.shoot(`${name}/${String(seen.size).padStart(2, "0")} ${now.station}`);
      await player.click("Next");
    }
    assert.equal(seen.size, 42 + 12);
  }));
}
