// Times a tick of this controller beside one of rapier.js's own, in the same scenes. The first argument names
// the build of rapier.js, of which a game has only one, and any others name OBJ levels to add.
//
// A tick is what a game does for a character: it gives the input, steps, and reads the position and the ground. Both
// chase a point round a circle, in turns of a second, and the world's own step is left out.

import type { World } from "rapier-21";

import { CharacterController, init, type Vector } from "../dist/index.js";
import { type Rapier, type Scene, scenes } from "./scenes.js";

const DT = 1 / 60;
const [SPEED, RADIUS, SECONDS, WARM_UP] = [5, 8, 400, 200];

/** Makes one tick along a level direction, and says where it has ended. */
type Tick = (direction: Vector) => { position: Vector; isOnGround: boolean };
type Contender = (rapier: Rapier, world: World, start: [number, number, number]) => Tick;

const ours: Contender = (_, world, start) => {
  const character = new CharacterController(world, {}, start);
  const [input, snapshot] = [{ forward: true, run: true }, character.snapshot()];
  return (direction) => {
    character.setForwardDirection(direction);
    character.setMovement(input);
    character.step(DT);
    return character.snapshot(snapshot);
  };
};

/** It has the same capsule, skin, step, slope and snap. It needs a collider, whose place the tick must set. */
const theirs: Contender = (rapier, world, [x, y, z]) => {
  const collider = world.createCollider(rapier.ColliderDesc.capsule(0.6, 0.3).setTranslation(x, y, z));
  const controller = world.createCharacterController(0.02);
  controller.enableAutostep(0.3, 0.08, true);
  controller.enableSnapToGround(0.3);
  controller.setMaxSlopeClimbAngle(Math.PI / 4);
  const [place, move] = [
    { x, y, z },
    { x: 0, y: 0, z: 0 },
  ];
  const result = { position: place, isOnGround: false };
  let fall = 0;
  return (direction) => {
    fall += 9.81 * DT;
    move.x = direction.x * SPEED * DT;
    move.y = -fall * DT;
    move.z = direction.z * SPEED * DT;
    controller.computeColliderMovement(collider, move);
    const moved = controller.computedMovement();
    place.x += moved.x;
    place.y += moved.y;
    place.z += moved.z;
    collider.setTranslation(place);
    result.isOnGround = controller.computedGrounded();
    if (result.isOnGround) fall = 0;
    return result;
  };
};

/** Returns a function that plays one second, and gives its microseconds and its grounded ticks. */
function player(rapier: Rapier, scene: Scene, contender: Contender): () => [number, number] {
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 });
  const [x, y, z] = scene.build(rapier, world);
  const tick = contender(rapier, world, [x, y, z]);
  const direction = { x: 0, y: 0, z: 0 };
  let position = { x, y, z };
  let time = 0;
  world.step();
  return () => {
    let [spent, grounded] = [0, 0];
    for (let left = 60; left > 0; left--, time += DT) {
      const heading = Math.atan2(z + RADIUS * Math.sin(time) - position.z, x + RADIUS * Math.cos(time) - position.x);
      [direction.x, direction.z] = [Math.cos(heading), Math.sin(heading)];
      scene.drive?.(world, time);
      const start = performance.now();
      const now = tick(direction);
      spent += performance.now() - start;
      [position, grounded] = [now.position, grounded + Number(now.isOnGround)];
      world.step();
    }
    return [1000 * spent, grounded];
  };
}

const [build, ...levels] = process.argv.slice(2);
const { default: rapier } = (await import(build)) as { default: Rapier };
await Promise.all([init(), rapier.init()]);
console.log(`rapier.js ${rapier.version()}`);
const rows = scenes(levels).map((scene) => {
  const players = [ours, theirs].map((contender) => player(rapier, scene, contender));
  const seconds = Array.from({ length: WARM_UP + SECONDS }, () => players.map((play) => play())).slice(WARM_UP);
  const mean = (who: number, what: number) =>
    seconds.reduce((sum, second) => sum + second[who][what], 0) / (60 * SECONDS);
  const round = (value: number) => Number(value.toPrecision(3));
  const grounded = [0, 1].map((who) => `${Math.round(100 * mean(who, 1))}%`).join(", ");
  const times = { "sealegs, µs": round(mean(0, 0)), "its own, µs": round(mean(1, 0)) };
  return [scene.name, { ...times, ratio: round(mean(1, 0) / mean(0, 0)), grounded }];
});
console.table(Object.fromEntries(rows));
