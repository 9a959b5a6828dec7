// A player's hands and eyes. The page is one canvas, so a widget is found by the text that is drawn on it.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import type { CDPSession, Page } from "playwright-core";
import type { Status } from "./status.js";

export type Place = [number, number];
/** The contents of some files, by name. */
export type Files = Record<string, string | Buffer>;

const OUT = process.env.OUT ?? ".";
export const PATIENCE = 60_000;

export class Player {
  private fingers = new Map<number, Place>();

  constructor(readonly page: Page, readonly browser: CDPSession, private hasTouch: boolean) {}

  get keys() {
    return this.page.keyboard;
  }

  /** A place in the scene that no button or panel covers. */
  get scene(): Place {
    const { width, height } = this.page.viewportSize() ?? assert.fail();
    return [0.4 * width, 0.45 * height];
  }

  /** Waits for some frames, and returns the status of the last. */
  async frames(count = 1): Promise<Status> {
    await this.page.waitForFunction(() => window.playground !== undefined);
    return this.page.evaluate(async (left) => {
      while (left--) await new Promise(requestAnimationFrame);
      return window.playground as Status;
    }, count);
  }

  /** Waits for a frame whose status passes `holds`, and returns that status. */
  async until(holds: (now: Status) => unknown): Promise<Status> {
    for (const end = Date.now() + PATIENCE; ; ) {
      const now = await this.frames();
      if (holds(now)) return now;
      assert.ok(Date.now() < end, `never ${holds}\nlast: ${JSON.stringify(now)}`);
    }
  }

  /** Waits for seconds of the game's own time, which a slow machine stretches. */
  async wait(seconds: number) {
    const end = (await this.frames()).time + seconds;
    return this.until((now) => now.time >= end);
  }

  /** Waits until these words can be read on the screen. */
  reads(words: string) {
    return this.until((now) => now.texts.some(([text]) => text.includes(words)));
  }

  /** Returns the text that is drawn `after` places later than a label. It scrolls the panel until that shows. */
  async find(label: string, after = 0) {
    for (let turn = 0; turn < 60; turn++) {
      const { texts } = await this.frames(2);
      const index = texts.findIndex(([text]) => text === label);
      const found = index >= 0 && texts[index + after];
      if (found) return { text: found[0], place: found.slice(1) as Place };
      const { width, height } = this.page.viewportSize() ?? assert.fail();
      await this.page.mouse.move(width - 20, height - 60);
      await this.page.mouse.wheel(0, turn == 0 ? -9000 : 0.4 * height);
      await this.frames(6);
    }
    assert.fail(`“${label}” is nowhere in ${JSON.stringify((await this.frames()).texts)}`);
  }

  async click(label: string, after = 0) {
    const { place } = await this.find(label, after);
    await (this.hasTouch ? this.page.touchscreen.tap(...place) : this.page.mouse.click(...place));
    await this.frames(3);
  }

  /** Types in the field after a label, and leaves the keyboard there. */
  async type(label: string, text: string) {
    await this.click(label, 1);
    await this.keys.type(text);
    await this.frames(2);
  }

  async enter(label: string, text: string) {
    await this.type(label, text);
    await this.keys.press("Enter");
    return this.frames(3);
  }

  /** Holds keys for a time, and returns the status just before they are let go. */
  async hold(keys: string[], seconds: number) {
    for (const key of keys) await this.keys.down(key);
    const now = await this.wait(seconds);
    for (const key of keys) await this.keys.up(key);
    return now;
  }

  /** Puts a finger down, or moves it if it is down. */
  async touch(id: number, place: Place) {
    const type = this.fingers.has(id) ? "touchMove" : "touchStart";
    this.fingers.set(id, place);
    const touchPoints = [...this.fingers].map(([id, [x, y]]) => ({ id, x, y }));
    await this.browser.send("Input.dispatchTouchEvent", { type, touchPoints });
    return this.frames(2);
  }

  async lift(id: number) {
    const [x, y] = this.fingers.get(id) ?? assert.fail();
    this.fingers.delete(id);
    await this.browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [{ id, x, y }] });
    return this.frames(2);
  }

  async pick(label: string, files: Files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click(label)]);
    await chooser.setFiles(Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })));
  }

  /** Drags files from the disk onto the scene, as a file manager would. */
  async drop(files: Files) {
    for (const [name, contents] of Object.entries(files)) await writeFile(`${OUT}/${name}`, contents);
    const data = { items: [], files: Object.keys(files).map((name) => `${OUT}/${name}`), dragOperationsMask: 1 };
    const [x, y] = this.scene;
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await this.browser.send("Input.dispatchDragEvent", { type, x, y, data });
    }
  }

  /** Clicks “Save”, and returns the file that the browser is given. */
  async save() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click("Save")]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
  }

  failure() {
    return this.page.locator(".failed #message").innerText();
  }

  async shoot(name: string) {
    await this.page.screenshot({ path: `${OUT}/${name}.png` });
  }
}
