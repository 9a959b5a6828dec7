// Opens the playground in a new Chromium.

import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { type BrowserContextOptions, type Page, chromium } from "playwright-core";
import { PATIENCE, Player } from "./player.js";

const ADDRESS = process.env.ADDRESS ?? assert.fail("Run these tests with .ci/browser.");
export const SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export interface Options {
  query?: string;
  flags?: string[];
  device?: BrowserContextOptions;
  prepare?: (page: Page) => Promise<unknown>;
  mayFail?: boolean;
}

/**
 * Returns a test that runs `play` on the page. It fails if the page asks another host for anything,
 * or, unless `mayFail` is set, if a script throws or the page shows a failure.
 */
export function visit(options: Options, play: (player: Player, test: TestContext) => Promise<void>) {
  const { query = "?plain", flags = SOFTWARE, device = DESKTOP, prepare, mayFail }: Options = options;
  return async (test: TestContext) => {
    // A pixel ratio that is only emulated leaves a canvas its size at a ratio of 1.
    const args = ["--disable-quic", `--force-device-scale-factor=${options.device?.deviceScaleFactor ?? 1}`, ...flags];
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
    test.after(() => browser.close());
    const page = await (await browser.newContext(device)).newPage();
    const player = new Player(page, await page.context().newCDPSession(page), "hasTouch" in device);
    const [strays, errors]: string[][] = [[], []];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => errors.push(error.message));
    // Playwright starts to catch file pickers only some time after its first listener is added.
    page.on("filechooser", () => {});
    await page.route((url) => !url.href.startsWith(ADDRESS), (route) => {
      strays.push(route.request().url());
      return route.abort();
    });
    await prepare?.(page);
    await page.goto(ADDRESS + query);
    if (!mayFail) await player.until((now) => now.isOnGround);
    await play(player, test);
    assert.deepEqual(strays, []);
    if (!mayFail) assert.deepEqual([errors, await page.locator("#cover").isVisible()], [[], false]);
  };
}

export function near(actual: number, expected: number, tolerance: number) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected} ± ${tolerance}`);
}

export function distance(one: number[] | null, other: number[] | null) {
  assert.ok(one && other);
  return Math.hypot(...one.map((part, axis) => part - other[axis]));
}
