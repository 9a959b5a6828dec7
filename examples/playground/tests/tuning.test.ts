// Typing settings, and saving and loading configs.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Player } from "./player.js";
import { near, visit } from "./visit.js";

function tuning(play: (player: Player) => Promise<void>) {
  return visit({ query: "?plain&station=ladder" }, (player) => player.click("Tuning").then(() => play(player)));
}

async function walkingSpeed(player: Player) {
  await player.keys.press("r");
  await player.frames(2);
  return (await player.hold(["s"], 0.4)).speed;
}

test("a setting is changed, saved, replaced by a preset and loaded again", tuning(async (player) => {
  await player.enter("Walking speed", "3.5");
  near(await walkingSpeed(player), 3.5, 0.01);

  // The name's letters are also keys of the game: N would go to the next station.
  for (const name of ["nimble.toml", "nimble.json"]) {
    await player.click("as", 1);
    await player.keys.press("Control+a");
    await player.keys.type(name);
    const saved = await player.save();
    assert.deepEqual([saved.name, (await player.frames()).station], [name, "ladder"]);
    await player.click("Platformer");
    near(await walkingSpeed(player), 4.5, 0.01);
    await player.pick("Load…", { [name]: saved.text });
    await player.reads(`Loaded ${name}`);
    near(await walkingSpeed(player), 3.5, 0.01);
  }
}));

test("a number needs no Enter, and a preset replaces it whole", tuning(async (player) => {
  const first = await player.save();
  for (const label of ["Speed", "Size"]) await player.click(label);
  await player.type("Radius", "0.77");
  assert.match((await player.save()).text, /capsule_radius = 0\.77\n/);
  await player.type("Radius", "0.5");
  await player.click("Default");
  assert.equal((await player.find("Radius", 1)).text, "0.3 m");
  assert.deepEqual(await player.save(), first);
  assert.match(first.text, /ledges = true\nladders = true/);

  await player.type("Radius", "0.6");
  await player.keys.press("Escape");
  await player.type("Skin", "0.03");
  for (const label of ["Done", "Tuning"]) await player.click(label);
  assert.match((await player.save()).text, /capsule_radius = 0\.3\n.*\nskin = 0\.03\n/);
}));

test("a number is read as people type it, or is refused by its label and unit", tuning(async (player) => {
  await player.click("Speed");
  const trials = [
    ["Size", "Radius", "0,5", "0.5 m", null],
    ["Size", "Radius", "0.4 m", "0.4 m", null],
    ["Size", "Radius", "abc", "0.4 m", "“Radius” takes a number in m, and not “abc”."],
    ["Size", "Radius", "1000", "0.4 m", "“Radius” must be below 20 m with the present “Skin”, and not 1000 m."],
    ["Slopes and steps", "Steepest slope", "90°", "45°", "“Steepest slope” must be at most 85°, and not 90°."],
    ["Jumping", "Jumps in the air", "-1", "1", "“Jumps in the air” must be a whole number from 0 to 255, and not -1."],
    ["Jumping", "Jumps in the air", "2.7", "1", "“Jumps in the air” must be a whole number from 0 to 255, and not 2.7."],
    ["Jumping", "Take-off speed", "10", "10 m/s", null],
  ] as const;
  for (const [group, label, typed, kept, notice] of trials) {
    await player.click(group);
    assert.equal((await player.enter(label, typed)).notice, notice);
    assert.equal((await player.find(label, 1)).text, kept);
    if (notice) assert.equal((await player.enter(label, kept)).notice, null);
    await player.click(group);
  }
  await player.click("Jumping");
  await player.reads(`A held jump is ${(10 ** 2 / (2 * 9.81)).toFixed(2)} m high.`);
  await player.shoot("tuning");
}));

test("a config replaces a half-typed number, and an empty or misspelt one changes nothing", tuning(async (player) => {
  await player.type("Walking speed", "7");
  await player.drop({ "brisk.toml": "max_walk_vel = 3.5" });
  await player.reads("Loaded brisk.toml");
  await player.keys.press("Enter");
  await player.drop({ "empty.toml": "" });
  await player.reads("empty.toml: the file is empty");
  await player.drop({ "typo.toml": "max_walk_vel = 1\njump_vell = 3\n" });
  await player.reads("line 2 has the unknown setting `jump_vell`; did you mean `jump_vel`?");
  await player.shoot("bad-config");
  await player.drop({ "long.toml": `mass = "${"very ".repeat(2000)}heavy"` });
  await player.until((now) => now.notice?.includes("heavy"));
  await player.click("Close");
  assert.equal((await player.frames()).notice, null);
  near(await walkingSpeed(player), 3.5, 0.01);
}));
