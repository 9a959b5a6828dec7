// The builds of rapier.js that a bundler links, and the module as a file of its own.

import { readFile } from "node:fs/promises";

import * as PLAIN_19 from "rapier-plain-19";
import * as PLAIN_21 from "rapier-plain-21";
import { expect, test, vi } from "vitest";

import { near, nearPoint, type Rapier, Rig, turn, v } from "./rig.js";

test.each([PLAIN_19, PLAIN_21] as unknown as Rapier[])("rides and pushes back in the plain build %#", (rapier) => {
  const rig = new Rig({ rapier }, v(3));
  const disc = rig.deck((t) => [v(), turn(v(0, t, 0))], rig.grid(4));
  rig.character.attachBody(rapier);
  const start = rig.settle().on(disc);
  rig.runGrounded(5, () => nearPoint(rig.on(disc), start, 1e-4));

  const raft = rig.body(
    rapier.RigidBodyDesc.dynamic().setGravityScale(0).setTranslation(50, 0, 0),
    rig.plate(3).setMass(140),
  );
  rig.character.teleport([50, 2.92, 0]);
  rig.until(2, (now) => now.isOnGround);
  near(-raft.linvel().y, Math.sqrt(2 * 9.81 * 2) / 3, 0.07);
});

test("`init` takes the module's own file", async () => {
  vi.resetModules();
  const { CharacterConfig, init } = await import("../src/index.js");
  await init(readFile(new URL("../src/generated/sealegs_bg.wasm", import.meta.url)));
  expect(CharacterConfig.default().mass).toBe(70);
});
