// What the page shows while it loads, and when something fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { type Options, visit } from "./visit.js";

async function throttle(page: Page) {
  const browser = await page.context().newCDPSession(page);
  const line = { offline: false, latency: 0, downloadThroughput: 2e6, uploadThroughput: 2e6 };
  await browser.send("Network.enable");
  await browser.send("Network.emulateNetworkConditions", line);
}

test("a slow download shows its progress", visit({ prepare: throttle, mayFail: true }, async (player) => {
  await player.page.waitForFunction(() => Math.abs((document.querySelector("progress")?.value ?? 0) - 0.55) < 0.35);
  assert.match(await player.page.locator("#message").innerText(), /^Loading: [\d.]+ of [\d.]+ MB$/);
  await player.shoot("loading");
  await player.page.locator("#cover").waitFor({ state: "hidden" });
}));

const without = (name: string) => (page: Page) => page.route(`**/${name}`, (route) => route.fulfill({ status: 404 }));
const failures: [string, Options, RegExp][] = [
  ["no-graphics", { flags: ["--disable-gpu", "--disable-3d-apis"] }, /needs WebGPU or WebGL2/],
  ["no-program", { prepare: without("playground_bg.wasm") }, /404 for playground_bg.wasm/],
  ["no-script", { prepare: without("page.js") }, /could not start[^]*playground.js/],
  ["bad-scale", { query: "?scale=<b>big</b>&from=link" }, /invalid value '<b>big<\/b>'.*a number above 0/],
];
for (const [name, options, message] of failures) {
  test(`the page explains the failure ${name}`, visit({ ...options, mayFail: true }, async (player) => {
    assert.match(await player.failure(), message);
    await player.shoot(name);
  }));
}

test("the page says when it loses its graphics", visit({ mayFail: true }, async (player) => {
  await player.until((now) => now.isOnGround);
  await player.page.evaluate(() => document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext());
  assert.match(await player.failure(), /has stopped/);
}));

test("the page is under 12 MB", visit({}, async (player, test) => {
  const sizes = await player.page.evaluate(() =>
    performance.getEntries().map((entry) => (entry as PerformanceResourceTiming).decodedBodySize ?? 0));
  const megabytes = sizes.reduce((sum, size) => sum + size) / 1e6;
  test.diagnostic(`${megabytes.toFixed(2)} MB`);
  assert.ok(megabytes > 1 && megabytes < 12);
}));

test("the address follows the station, and names it in any case", visit({ query: "?plain&station=Growing_Deck" }, async (player) => {
  assert.equal((await player.frames()).station, "growing deck");
  await player.click("Stations");
  for (const [station, inAddress] of [["wall run", "wall-run"], ["2D ladder", "2d-ladder"]]) {
    await player.click(station);
    assert.equal(new URL(player.page.url()).search, `?plain=&station=${inAddress}`);
  }
  await player.page.reload();
  const now = await player.until((now) => now.plane?.isOnGround);
  assert.deepEqual([now.station, now.isPlain], ["2D ladder", true]);
}));

test("an unknown station is named, and the ship is played instead", visit({ query: "?plain&station=<b>moon</b>" }, async (player) => {
  assert.equal((await player.reads("There is no station “<b>moon</b>”")).station, "ship");
}));
