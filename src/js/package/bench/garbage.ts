// Counts the bytes of garbage that a character's calls make in a tick, with those that rapier.js makes to answer
// them, beside those of the world's own step. The argument names the build of rapier.js.

import { getHeapStatistics } from "node:v8";

import { CharacterController, init } from "../dist/index.js";
import { type Rapier, scenes } from "./scenes.js";

const [WARM_UP, TICKS] = [20_000, 1001];

function growth(work: () => void): number {
  const before = getHeapStatistics().used_heap_size;
  work();
  return getHeapStatistics().used_heap_size - before;
}

/** A collection spoils a few readings, and none of them is the median. */
const median = (values: number[]) => values.slice(-TICKS).sort((a, b) => a - b)[TICKS >> 1];

const { default: rapier } = (await import(process.argv[2])) as { default: Rapier };
await Promise.all([init(), rapier.init()]);
const rows = scenes([]).map((scene) => {
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 });
  const character = new CharacterController(world, {}, scene.build(rapier, world));
  const [input, direction] = [
    { joystick: { x: 0.5, y: 0.5 }, run: true },
    { x: 0.5, y: 0, z: 0.5 },
  ];
  const [snapshot, pose] = [character.snapshot(), character.renderPose(1)];
  const [events, contacts] = [character.events(), character.contacts()];
  const tick = () => {
    character.setForwardDirection(direction);
    character.setMovement(input);
    character.step(1 / 60);
    character.snapshot(snapshot);
    character.renderPose(0.5, pose);
    character.events(events);
    character.contacts(contacts);
  };
  const readings: number[][] = [[], [], []];
  for (let count = 0; count < WARM_UP + TICKS; count++) {
    [direction.x, direction.z] = [Math.cos(count / 75), Math.sin(count / 75)];
    scene.drive?.(world, count / 60);
    [() => {}, tick, () => world.step()].forEach((work, at) => readings[at].push(growth(work)));
  }
  const [nothing, ours, step] = readings.map(median);
  return [scene.name, { "a character": ours - nothing, "the world's step": step - nothing }];
});
console.table(Object.fromEntries(rows));
