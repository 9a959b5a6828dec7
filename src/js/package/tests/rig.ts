// A character in a world of its own, and the scenery that the tests put there.

import RAPIER_19 from "rapier-19";
import RAPIER, { type ColliderDesc, type RigidBody, type RigidBodyDesc, type World } from "rapier-21";
import { Quaternion, Vector3 } from "three";
import { describe, expect, onTestFinished } from "vitest";

import { type CharacterConfig, CharacterController, type Event, init } from "../src/index.js";
import type { Snapshot, StepOrder, SurfaceMap, Vector } from "../src/index.js";

await Promise.all([init(), RAPIER.init(), RAPIER_19.init()]);

export type Rapier = typeof RAPIER;
export const BUILDS: [string, Rapier][] = [
  ["0.19.2", RAPIER_19 as unknown as Rapier],
  ["0.21", RAPIER],
];
export const ORDERS: StepOrder[] = ["beforeWorld", "afterWorld"];

export const G = 9.81;
/** The default capsule's radius with its skin, the height of its centre, and that of a jump. */
export const [REACH, STANDING, APEX] = [0.32, 0.92, 25 / (2 * G)];
export const DEGREE = Math.PI / 180;

export const v = (x = 0, y = 0, z = 0) => new Vector3(x, y, z);
export const vec = (from: Vector) => v(from.x, from.y, from.z);
export const flat = (from: Vector) => v(from.x, 0, from.z);
export const turn = (by: Vector3) => new Quaternion().setFromAxisAngle(by.clone().normalize(), by.length());
export const rotationOf = (body: RigidBody) => new Quaternion().copy(body.rotation());

export function near(actual: number, expected: number, slack: number): void {
  if (!(Math.abs(actual - expected) <= slack)) expect.fail(`${actual} is not within ${slack} of ${expected}`);
}

export function nearPoint(actual: Vector, expected: Vector, slack: number): void {
  const show = (point: Vector) => vec(point).toArray().join(", ");
  if (!(vec(actual).distanceTo(expected) <= slack))
    expect.fail(`${show(actual)} is not within ${slack} of ${show(expected)}`);
}

/** A deck's place and its turn at a time. */
export type Path = (time: number) => [Vector3, Quaternion?];

/** How a scene is run. */
export interface Way {
  rapier: Rapier;
  order?: StepOrder;
  byVelocity?: boolean;
}

/** Declares the `tests` for each version of rapier.js. */
export function eachBuild(tests: (way: Way) => void): void {
  for (const [name, rapier] of BUILDS) describe(name, () => tests({ rapier }));
}

/** Also for each step order. */
export function eachOrder(tests: (way: Way) => void): void {
  eachBuild((way) => ORDERS.forEach((order) => describe(order, () => tests({ ...way, order }))));
}

/** Also for both types of kinematic body. */
export function eachWay(tests: (way: Way) => void): void {
  eachOrder((way) => {
    describe("position-based", () => tests(way));
    describe("velocity-based", () => tests({ ...way, byVelocity: true }));
  });
}

type Check = (now: Snapshot<World>, before: Snapshot<World>) => unknown;

export class Rig {
  readonly rapier: Rapier;
  readonly world: World;
  readonly character: CharacterController<World>;
  readonly log: Event<World>[] = [];
  surfaces: SurfaceMap<World> | undefined;
  dt = 1 / 60;
  time = 0;
  private readonly decks: [RigidBody, Path][] = [];
  private isHeld = false;

  constructor(
    private readonly way: Way,
    feet = v(),
    config: CharacterConfig = {},
  ) {
    this.rapier = way.rapier;
    this.world = new way.rapier.World(v(0, -G, 0));
    this.character = new CharacterController(this.world, config, v(0, STANDING, 0).add(feet));
    this.character.setStepOrder(way.order ?? "beforeWorld");
    onTestFinished(() => {
      this.character.free();
      if (this.world.bodies) this.world.free();
    });
  }

  /** A box between two corners. */
  slab(from: readonly number[], to: readonly number[]): ColliderDesc {
    const [low, high] = [v(...from), v(...to)];
    const [x, y, z] = high.clone().sub(low).multiplyScalar(0.5);
    return this.rapier.ColliderDesc.cuboid(x, y, z).setTranslation(low.x + x, low.y + y, low.z + z);
  }

  /** A square whose top is at a height of 0. */
  plate(half: number): ColliderDesc {
    return this.slab([-half, -0.4, -half], [half, 0, half]);
  }

  /** A level mesh of `2 × half` squares each way. */
  grid(half: number): ColliderDesc {
    const side = 2 * half + 1;
    const places = Array.from({ length: side * side }, (_, index) => index);
    const vertices = places.flatMap((index) => [(index % side) - half, 0, Math.floor(index / side) - half]);
    const corners = places.filter((index) => index % side < side - 1 && index < side * (side - 1));
    const indices = corners.flatMap((at) => [at, at + side, at + 1, at + 1, at + side, at + side + 1]);
    return this.rapier.ColliderDesc.trimesh(new Float32Array(vertices), new Uint32Array(indices));
  }

  /** A long box whose top rises along +x through the origin. */
  ramp(angle: number): ColliderDesc {
    const rotation = turn(v(0, 0, angle));
    const { x, y } = v(0, -1, 0).applyQuaternion(rotation);
    return this.rapier.ColliderDesc.cuboid(40, 1, 40).setRotation(rotation).setTranslation(x, y, 0);
  }

  /** Steps that rise along +x from `x`, as pairs of corners. */
  stairs(x: number, count: number, rise: number, run: number): [number[], number[]][] {
    return Array.from({ length: count }, (_, n) => [
      [x + n * run, 0, -5],
      [x + count * run + 1, (n + 1) * rise, 5],
    ]);
  }

  fixed(part: ColliderDesc) {
    return this.world.createCollider(part);
  }

  body(description: RigidBodyDesc, ...parts: ColliderDesc[]): RigidBody {
    const body = this.world.createRigidBody(description);
    for (const part of parts) this.world.createCollider(part, body);
    return body;
  }

  /** A kinematic body that follows `path` from the next tick on. */
  deck(path: Path, ...parts: ColliderDesc[]): RigidBody {
    const { RigidBodyDesc } = this.rapier;
    const kind = this.way.byVelocity ? RigidBodyDesc.kinematicVelocityBased() : RigidBodyDesc.kinematicPositionBased();
    const [{ x, y, z }, rotation = new Quaternion()] = path(0);
    const deck = this.body(kind.setTranslation(x, y, z).setRotation(rotation), ...parts);
    this.decks.push([deck, path]);
    return deck;
  }

  private drive(deck: RigidBody, path: Path): void {
    const [place, rotation = new Quaternion()] = path(this.time);
    if (!this.way.byVelocity) {
      deck.setNextKinematicTranslation(place);
      deck.setNextKinematicRotation(rotation);
      return;
    }
    const center = vec(deck.localCom());
    const from = center.clone().applyQuaternion(rotationOf(deck)).add(deck.translation());
    deck.setLinvel(center.applyQuaternion(rotation).add(place).sub(from).divideScalar(this.dt), true);
    const change = rotation.clone().multiply(rotationOf(deck).invert());
    const axis = vec(change).multiplyScalar(Math.sign(change.w));
    deck.setAngvel(axis.setLength((2 * Math.atan2(axis.length(), Math.abs(change.w))) / this.dt), true);
  }

  tick(): Snapshot<World> {
    if (!this.isHeld) this.time += this.dt;
    this.world.timestep = this.dt;
    for (const [deck, path] of this.decks) if (deck.isValid()) this.drive(deck, path);
    if (this.way.order === "afterWorld") this.world.step();
    if (this.surfaces) this.character.stepWith(this.surfaces, this.dt);
    else this.character.step(this.dt);
    if (this.way.order !== "afterWorld") this.world.step();
    this.log.push(...this.character.events());
    return this.character.snapshot();
  }

  /** Lets the character land while the clock and the decks stand still. */
  settle(): this {
    this.isHeld = true;
    this.run(0.2);
    this.isHeld = false;
    this.log.length = 0;
    return this;
  }

  run(seconds: number, check?: Check): Snapshot<World> {
    let now = this.character.snapshot();
    for (let left = Math.round(seconds / this.dt); left > 0; left--) {
      const before = now;
      now = this.tick();
      check?.(now, before);
    }
    return now;
  }

  runGrounded(seconds: number, check?: Check): Snapshot<World> {
    return this.run(seconds, (now, before) => {
      if (!now.isOnGround) expect.fail(`it is in the air at ${this.time} s`);
      check?.(now, before);
    });
  }

  until(seconds: number, isDone: (now: Snapshot<World>) => boolean): Snapshot<World> {
    for (let left = seconds / this.dt; left > 0; left--) {
      const now = this.tick();
      if (isDone(now)) return now;
    }
    return expect.fail(`it has not happened in ${seconds} s`);
  }

  /** Holds the stick so as to go at `speed`, which is at most the running speed. */
  go(direction: Vector3, speed: number): void {
    const run = speed > 2;
    this.character.setForwardDirection(direction);
    this.character.setMovement({ joystick: [0, speed / (run ? 5 : 2)], run });
  }

  /** Presses jump, and lets go. */
  jump(): void {
    const held = this.character.movement();
    this.character.setMovement({ ...held, jump: true });
    this.character.setMovement(held);
  }

  /** Jumps, and returns how far `height` rises before the landing. */
  apex(height = () => this.character.position().y): number {
    const start = height();
    let most = start;
    this.jump();
    this.until(3, (now) => ((most = Math.max(most, height())), now.isOnGround));
    return most - start;
  }

  get feet(): Vector3 {
    return vec(this.character.snapshot().footPosition);
  }

  /** The centre of the lower sphere, in a body's frame. */
  on(body: RigidBody, center = this.character.position()): Vector3 {
    return vec(center)
      .sub(v(0, 0.6, 0))
      .sub(body.translation())
      .applyQuaternion(rotationOf(body).invert());
  }

  count(type: Event["type"]): number {
    return this.log.filter((event) => event.type === type).length;
  }
}
