// Plays the demo in Chromium, from Vite's own server, with real keys and touches. Run it with `.ci/web-demo`.

import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test, type TestContext } from "node:test";
import { type BrowserContextOptions, chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

interface State {
  controller: string;
  visit: number;
  feet: { x: number; y: number; z: number };
  isOnGround: boolean;
  drift?: number;
  tilt?: { x: number; z: number };
}

const OUT = process.env.OUT ?? assert.fail("Run these tests with .ci/web-demo.");
const DEMO = join(import.meta.dirname, "..");
// A copy is served, since one test edits it. It is inside the demo, so that it finds the same packages.
const root = await mkdtemp(join(DEMO, ".copy-"));
for (const name of ["index.html", "src"]) await cp(join(DEMO, name), join(root, name), { recursive: true });
const options = { root, configFile: join(DEMO, "vite.config.ts"), logLevel: "warn" } as const;
const server = await (await createServer({ ...options, server: { port: 0 } })).listen();
const args = ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
after(() => Promise.all([browser.close(), server.close().then(() => rm(root, { recursive: true }))]));

/** Opens the page, and fails the test if a script throws or logs an error. */
async function open(t: TestContext, device: BrowserContextOptions = {}, address = server.resolvedUrls?.local[0]) {
  const page = await (await browser.newContext({ viewport: { width: 800, height: 500 }, ...device })).newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(() =>
    page
      .context()
      .close()
      .then(() => assert.deepEqual(errors, [])),
  );
  const until = async (holds: (state: State) => unknown, seconds = 30) => {
    let state: State | undefined;
    for (const end = Date.now() + 1000 * seconds; Date.now() < end; await page.waitForTimeout(15)) {
      state = JSON.parse((await page.locator("output").getAttribute("data-state")) ?? "null") as State | undefined;
      if (state && holds(state)) return state;
    }
    return assert.fail(`${holds} never held; the last state was ${JSON.stringify(state)}`);
  };
  const visit = async (place: string) => {
    const before = await until(() => true);
    await page.getByRole("button", { name: place }).click();
    return until((now) => (now.visit !== before.visit || now.controller !== before.controller) && now.isOnGround);
  };
  await page.goto(address ?? "");
  await until((now) => now.isOnGround, 90);
  return { page, until, visit, shoot: (name: string) => page.screenshot({ path: join(OUT, `${name}.png`) }) };
}

test("an idle rider keeps its place on the ship, and the switch gives Ecctrl the same ride", async (t) => {
  const { page, until, visit, shoot } = await open(t);
  const ride = async (name: string) => {
    const { drift } = await until((now) => now.feet.x > 9 && now.drift !== undefined);
    await shoot(`ship-${name}`);
    t.diagnostic(`${name} has drifted by ${drift} m`);
    return drift as number;
  };
  assert.ok((await ride("sealegs")) < 1e-4);
  await visit("Ecctrl");
  await visit("Stairs");
  await page.keyboard.down("w");
  await until((now) => now.feet.z < 3);
  await page.keyboard.up("w");
  await shoot("stairs-ecctrl");
  await visit("Ship");
  await ride("ecctrl");
});

test("keys climb the stairs and jump, and a drag turns the view", async (t) => {
  const { page, until, visit, shoot } = await open(t);
  await visit("Stairs");
  await page.keyboard.down("ArrowUp");
  await until((now) => (assert.ok(now.isOnGround), now.feet.y > 1.76 + 0.31));
  await page.keyboard.up("ArrowUp");
  await shoot("stairs");
  await page.keyboard.press("Space");
  await until((now) => now.feet.y > 2.6);
  await visit("Stairs");
  await page.mouse.move(400, 400);
  await page.mouse.down();
  await page.mouse.move(400 + Math.PI / 2 / 0.005, 400);
  await page.mouse.up();
  await page.keyboard.down("w");
  assert.ok(Math.abs((await until((now) => now.feet.x > 5)).feet.z - 5) < 0.02);
  // Walking on into the sea starts the visit again.
  await until((now) => now.visit === 3);
});

test("the see-saw tips, and the raft heels", async (t) => {
  const { page, until, visit, shoot } = await open(t);
  await visit("See-saw");
  await page.keyboard.down("w");
  await until((now) => (now.tilt?.x ?? 0) > 0.09 && now.feet.y > 0.7);
  await until((now) => (now.tilt?.x ?? 0) < -0.05);
  await page.keyboard.up("w");
  await shoot("see-saw");
  await visit("Raft");
  await page.keyboard.down("d");
  await until((now) => (now.tilt?.z ?? 0) < -0.01);
  await page.keyboard.up("d");
  await shoot("raft");
});

test("a gamepad walks and jumps", async (t) => {
  const { page, until, visit } = await open(t);
  await visit("Stairs");
  const hold = (axes: number[], pressed: boolean) => {
    return page.evaluate(`navigator.getGamepads = () => [null, ${JSON.stringify({ axes, buttons: [{ pressed }] })}]`);
  };
  await hold([0.1, -0.1, 0, 0], false);
  assert.equal((await until((now) => now.drift !== undefined)).feet.z, 5);
  await hold([-1, 0, 0, 0], false);
  await until((now) => now.feet.x < 3);
  await hold([0, 0, 0, 0], true);
  await until((now) => now.feet.y > 1);
});

test("a thumb walks, and a button jumps", async (t) => {
  const { page, until, visit, shoot } = await open(t, {
    viewport: { width: 390, height: 700 },
    hasTouch: true,
    isMobile: true,
  });
  await visit("Stairs");
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 580 }] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 70, y: 580 }] });
  await until((now) => now.feet.x < 3.5);
  await shoot("phone");
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await until((now) => now.drift !== undefined);
  await page.getByRole("button", { name: "Jump" }).tap();
  await until((now) => now.feet.y > 1);
  await visit("Raft");
  assert.equal(await page.locator(".sealegs-touch").count(), 0);
});

test("a hot reload changes the config, and leaves the player where it is", async (t) => {
  const { page, until, visit } = await open(t);
  await visit("Stairs");
  await page.keyboard.down("a");
  await until((now) => now.feet.x < 2);
  await page.keyboard.up("a");
  const before = await until((now) => now.drift !== undefined);
  const file = join(root, "src/players.tsx");
  const source = await readFile(file, "utf8");
  t.after(() => writeFile(file, source));
  const reloaded = page.waitForEvent("console", (message) => message.text().includes("hot updated"));
  await writeFile(file, source.replace("ref={character}", "ref={character} config={{ jumpVel: 10 }}"));
  await reloaded;
  await page.waitForTimeout(500);
  await page.keyboard.press("Space");
  const after = await until((now) => now.feet.y > 3);
  assert.deepEqual([after.visit, after.feet.x], [before.visit, before.feet.x]);
});

test("the built page plays too", async (t) => {
  await build(options);
  const built = await preview({ ...options, preview: { port: 0 } });
  t.after(() => built.close());
  const { until } = await open(t, {}, built.resolvedUrls?.local[0]);
  await until((now) => now.feet.x > 3 && now.isOnGround);
});
