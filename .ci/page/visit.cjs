// Opens the playground in a new Chromium, and gives the tests a player's hands and eyes.

const assert = require("node:assert/strict");
const { chromium } = require("playwright-core");

const { ADDRESS, CHROMIUM, OUT } = process.env;
const SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

// The panels are drawn on a canvas, so a widget is found by its place in a window of 1280 by 720.
const WIDGETS = {
  openLevel: [139, 15],
  centimetres: [343, 15],
  zUp: [529, 15],
  vectors: [571, 15],
  plain: [729, 15],
  twoD: [842, 15],
  rewind: [885, 15],
  ship: [27, 85],
  dash: [28, 323],
  ladder: [78, 323],
  doorway: [41, 387],
  platformer: [1028, 92],
  load: [1017, 116],
  save: [1075, 116],
  configName: [1230, 116],
  walkingSpeed: [1190, 193],
  world: [620, 300],
};

class Player {
  constructor(page) {
    this.page = page;
    this.keys = page.keyboard;
  }

  status() {
    return this.page.evaluate(() => window.playground);
  }

  // Waits for a frame whose status passes `holds`, and returns that status.
  async until(holds, detail) {
    const check = `window.playground && (${holds})(playground, ${JSON.stringify(detail)}) && playground`;
    try {
      return await (await this.page.waitForFunction(check)).jsonValue();
    } catch (error) {
      assert.fail(`never ${holds}\nlast: ${JSON.stringify(await this.status())}\n${error.message}`);
    }
  }

  // Waits for seconds of the game's own time, which a slow machine stretches.
  async wait(seconds) {
    return this.until((now, end) => now.time >= end, (await this.status()).time + seconds);
  }

  frames(count) {
    return this.page.evaluate(async (left) => {
      while (left--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async click(widget) {
    await this.page.mouse.click(...WIDGETS[widget]);
    await this.frames(3);
  }

  async enter(widget, text) {
    await this.click(widget);
    await this.keys.press("Control+a");
    await this.keys.type(text);
    await this.keys.press("Enter");
    await this.frames(3);
  }

  // Holds keys for a time, and returns the status just before they are let go.
  async hold(keys, seconds) {
    for (const key of keys) await this.keys.down(key);
    const now = await this.wait(seconds);
    for (const key of keys) await this.keys.up(key);
    return now;
  }

  // Each of `files` is a name and its contents.
  async pick(widget, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click(widget)]);
    const upload = ([name, contents]) => ({ name, mimeType: "", buffer: Buffer.from(contents) });
    await chooser.setFiles(Object.entries(files).map(upload));
  }

  // Drags files from the disk onto the world, as a file manager would.
  async drop(files) {
    const paths = Object.entries(files).map(([name, contents]) => {
      require("node:fs").writeFileSync(`${OUT}/${name}`, contents);
      return `${OUT}/${name}`;
    });
    const browser = await this.page.context().newCDPSession(this.page);
    const [[x, y], data] = [WIDGETS.world, { items: [], files: paths, dragOperationsMask: 1 }];
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await browser.send("Input.dispatchDragEvent", { type, x, y, data });
    }
  }

  notice(text) {
    return this.until((now, text) => now.notice?.includes(text), text);
  }

  async failure() {
    return this.page.locator(".failed #message").innerText();
  }

  async shoot(name) {
    await this.page.screenshot({ path: `${OUT}/${name}.png` });
  }
}

// Returns a test that runs `play` on the page. It fails if the page asks another host for anything,
// or, unless `mayFail` is set, if a script throws or the page shows a failure.
function visit({ query = "?plain", flags = SOFTWARE, prepare, mayFail }, play) {
  return async (test) => {
    const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic", ...flags] });
    test.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    const [player, strays, errors] = [new Player(page), [], []];
    page.setDefaultTimeout(60_000);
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

function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected} ± ${tolerance}`);
}

const distance = (one, other) => Math.hypot(...one.map((part, axis) => part - other[axis]));

module.exports = { SOFTWARE, WIDGETS, distance, near, visit };
