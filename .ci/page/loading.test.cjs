// What the page shows while it loads, and when something fails.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { visit } = require("./visit.cjs");

async function throttle(page) {
  const browser = await page.context().newCDPSession(page);
  const line = { offline: false, latency: 0, downloadThroughput: 2e6, uploadThroughput: 2e6 };
  await browser.send("Network.enable");
  await browser.send("Network.emulateNetworkConditions", line);
}

test("a slow download shows its progress", visit({ prepare: throttle, mayFail: true }, async (player) => {
  await player.page.waitForFunction(() => progress.value > 0.2 && progress.value < 0.9);
  assert.match(await player.page.locator("#message").innerText(), /^Loading: [\d.]+ of [\d.]+ MB$/);
  await player.shoot("loading");
  await player.page.locator("#cover").waitFor({ state: "hidden" });
}));

const without = (name) => (page) => page.route(`**/${name}`, (route) => route.fulfill({ status: 404 }));
const failures = [
  ["no-graphics", { flags: ["--disable-gpu", "--disable-3d-apis"] }, /needs WebGPU or WebGL2/],
  ["no-program", { prepare: without("playground_bg.wasm") }, /404 for playground_bg.wasm/],
  ["no-script", { prepare: without("page.js") }, /could not start[^]*playground.js/],
  ["bad-station", { query: "?station=<b>moon</b>&from=link" }, /no station `<b>moon<\/b>`; try one of stairs/],
  ["bad-scale", { query: "?scale=big" }, /invalid value 'big'.*a number above 0/],
];
for (const [name, options, message] of failures) {
  test(`the page explains the failure ${name}`, visit({ ...options, mayFail: true }, async (player) => {
    assert.match(await player.failure(), message);
    await player.shoot(name);
  }));
}

test("the page says when it loses its graphics", visit({ mayFail: true }, async (player) => {
  await player.until((now) => now.isOnGround);
  await player.page.evaluate(() => view.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  assert.match(await player.failure(), /has stopped/);
}));
