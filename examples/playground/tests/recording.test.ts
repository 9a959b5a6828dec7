// Stepping through a recording.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Player } from "./player.js";
import { visit } from "./visit.js";

const saved = readFileSync("tests/fixtures/every_shape.sealegs");
const atTick = (player: Player, tick: number) => player.until((now) => now.recording?.tick === tick);
const before = async (player: Player, tick: number) =>
  (await player.until((now) => now.recording && now.recording.tick < tick)).recording ?? assert.fail();

test("a rewind steps back and forward, and says why a step was refused", visit({ query: "?plain&station=mantle" }, async (player) => {
  await player.hold(["w"], 2);
  await player.click("Rewind");
  const last = (await before(player, Infinity)).tick;
  await player.keys.press("n");
  const stop = await before(player, last);
  assert.deepEqual([stop.reasons, stop.isExact], [["The step is 1.200 high, and `step_height` is 0.300."], true]);
  await player.shoot("rewind");
  await player.keys.press("ArrowLeft");
  assert.deepEqual((await atTick(player, stop.tick - 1)).recording?.reasons, []);
  await player.keys.press("ArrowRight");
  await atTick(player, stop.tick);

  await player.keys.press("w");
  await player.reads("This is a recording");
  await player.click("Back to the game");
  await player.until((now) => !now.recording);
  await player.hold(["w", "e"], 0.3);
  await player.until((now) => now.isOnGround && Math.abs(now.footPosition[1] - 1.2) < 1e-3);
  await player.shoot("mantle");
}));

test("a dropped recording plays, and a damaged one is refused", visit({}, async (player) => {
  await player.drop({ "cut.sealegs": saved.subarray(0, 2000) });
  await player.reads("damaged or cut short");
  await player.drop({ "whole.sealegs": saved });
  await atTick(player, 19);
  await player.shoot("recording");
  await player.keys.press("Space");
  await before(player, 19);
  await atTick(player, 19);
}));

test("a rewind works in two dimensions", visit({ query: "?plain&station=2d" }, async (player) => {
  await player.keys.down("a");
  await player.wait(1.5);
  await player.click("Rewind");
  const recording = await before(player, Infinity);
  assert.deepEqual([recording.reasons, recording.isExact], [["A wall is in the way."], true]);
  await player.shoot("rewind2d");
}));
