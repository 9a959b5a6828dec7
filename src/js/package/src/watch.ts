// Noticing what the game changes in its world, so that Rust can keep all else that it has read.
//
// Every edit and every step goes through a method of one of the world's raw objects. Each of those objects is given
// a prototype whose methods take a note, and then call rapier.js's own. No other world is touched.

import { placeOf, type Writer } from "./bytes.js";
import type { GameWorld, RawBodies, RawColliders } from "./rapier.js";
import type { Spread } from "./spread.js";

/** What may have changed at a place, in the order of the enum in `mirror.rs`. */
export const Change = { motion: 0, body: 1, pose: 2, collider: 3, shape: 4 } as const;
export type Change = (typeof Change)[keyof typeof Change];

/** A list with no repeats, which therefore cannot outgrow the world however long it is left. */
class Changes {
  length = 0;
  readonly codes: number[] = [];
  private readonly isListed: boolean[] = [];

  add(code: number): void {
    while (this.isListed.length <= code) this.isListed.push(false);
    if (!this.isListed[code]) this.codes[this.length++] = code;
    this.isListed[code] = true;
  }

  has(code: number): boolean {
    return this.isListed[code] ?? false;
  }

  pop(): number {
    const code = this.codes[--this.length];
    this.isListed[code] = false;
    return code;
  }
}

type Method = (...parts: unknown[]) => unknown;
/** Takes notes of the calls that have these `names`: first by the first argument, and at the end by the result. */
interface Rule {
  names: RegExp;
  before?: (handle: number) => void;
  after?: (handle: number | undefined) => void;
}

export class Watch {
  /** Whether a collider has been made since this was last cleared. */
  hasNewCollider = true;
  /** Whether one of the world's parameters has been set since this was last cleared. */
  hasNewParameters = true;
  /** How many of rapier.js's steps and queries are under way, each of which may call the game back. */
  readonly depth = { step: 0, query: 0 };
  private hasStepped = false;
  private readonly changes = new Changes();
  private readonly changedByStep = new Changes();
  private readonly stops: (() => void)[];
  private readonly bodies: RawBodies;
  private readonly colliders: RawColliders;

  constructor(world: GameWorld, spread: Spread) {
    [this.bodies, this.colliders] = [world.bodies.raw, world.colliders.raw];
    const query = { before: () => this.depth.query++, after: () => this.depth.query-- };
    this.stops = [
      intercept(this.bodies, [
        { names: /^remove$/, before: (body) => this.noteColliders(body, Change.shape, Change.collider) },
        { names: /^rbSet(Enabled|BodyType)$/, before: (body) => this.noteColliders(body, Change.collider) },
        { names: /^rbSet(Translation|Rotation)$/, before: (body) => this.noteTeleport(body) },
        { names: /^rbSetAdditionalSolverIterations$/, before: (body) => this.note(Change.body, body) },
        {
          names: /^rb(Set|Apply|Add[FT]|Lock|Reset|Recompute|Sleep|Wake)/,
          before: (it) => this.note(Change.motion, it),
        },
        { names: /^propagate/, after: () => this.noteStep() },
      ]),
      intercept(this.colliders, [
        { names: /^create/, after: (collider) => this.noteNewCollider(collider) },
        { names: /^(remove|coSet(Shape|Half\w+|Radius|RoundRadius|Voxel))$/, before: (it) => this.noteShape(it) },
        { names: /^coSet(Translation|Rotation)WrtParent$/, before: (collider) => this.notePlacement(collider) },
        { names: /^coSet(Translation|Rotation)$/, before: (collider) => this.notePose(collider) },
        { names: /^coSet/, before: (collider) => this.note(Change.collider, collider) },
      ]),
      intercept(world.integrationParameters.raw, [
        { names: /^(dt|lengthUnit|normalizedPred|numSolver|maxCcd)/, before: () => (this.hasNewParameters = true) },
      ]),
      intercept(world.physicsPipeline.raw, [
        {
          names: /^step/,
          before: () => (spread.beforeStep(), this.depth.step++),
          after: () => (this.depth.step--, spread.afterStep(), this.noteStep()),
        },
      ]),
      intercept(world.broadPhase.raw, [{ names: /^(cast|intersection|project|colliders)/, ...query }]),
      intercept(world.islands.raw, [{ names: /^forEach/, ...query }]),
    ];
  }

  stop(): void {
    for (const stop of this.stops) stop();
  }

  /** Has Rust forget something before its next call, or after its next write. */
  note(change: Change, handle: number): void {
    this.changes.add(8 * placeOf(handle) + change);
  }

  /** Has Rust forget something once the world has stepped. */
  noteAtStep(change: Change, handle: number): void {
    this.changedByStep.add(8 * placeOf(handle) + change);
  }

  /** Says whether a fixed body's colliders have had a step in which to follow it, and their places in it. */
  isSettled(body: number): boolean {
    return this.hasStepped && !this.changedByStep.has(8 * placeOf(body) + Change.motion);
  }

  /** Writes the changes, and clears them. */
  report(to: Writer): void {
    to.count(this.changes.length);
    while (this.changes.length > 0) {
      const code = this.changes.pop();
      to.count(code & 7);
      to.count(code >> 3);
    }
  }

  private noteStep(): void {
    this.hasStepped = true;
    while (this.changedByStep.length > 0) this.changes.add(this.changedByStep.pop());
  }

  private countColliders(body: number): number {
    return this.bodies.contains(body) ? this.bodies.rbNumColliders(body) : 0;
  }

  /** Notes a change of a body, and these `others` of each of its colliders. */
  private noteColliders(body: number, ...others: Change[]): void {
    this.note(Change.body, body);
    for (let index = this.countColliders(body) - 1; index >= 0; index--) {
      for (const change of others) this.note(change, this.bodies.rbCollider(body, index));
    }
  }

  /** A collider's own pose follows its body at the next step. */
  private noteTeleport(body: number): void {
    this.note(Change.motion, body);
    this.noteAtStep(Change.motion, body);
    for (let index = this.countColliders(body) - 1; index >= 0; index--) {
      this.noteAtStep(Change.pose, this.bodies.rbCollider(body, index));
    }
  }

  private noteNewCollider(collider: number | undefined): void {
    this.hasNewCollider = true;
    if (collider !== undefined) this.notePlacement(collider);
  }

  /** The next step may put a collider back on its body. */
  private notePose(collider: number): void {
    this.note(Change.collider, collider);
    this.noteAtStep(Change.pose, collider);
  }

  private noteShape(collider: number): void {
    this.note(Change.shape, collider);
    this.notePlacement(collider);
  }

  /** A body knows its colliders, and how far they reach. */
  private notePlacement(collider: number): void {
    this.notePose(collider);
    const parent = this.colliders.contains(collider) ? this.colliders.coParent(collider) : undefined;
    if (parent === undefined) return;
    this.note(Change.body, parent);
    this.noteAtStep(Change.motion, parent);
  }
}

function following(method: Method, { before, after }: Rule): Method {
  return function (this: object, ...parts) {
    let result;
    before?.(parts[0] as number);
    try {
      return (result = method.apply(this, parts));
    } finally {
      after?.(result as number | undefined);
    }
  };
}

/** Has each method and setter of `raw` follow the first of the `rules` that names it. Returns what undoes that. */
function intercept(raw: object, rules: readonly Rule[]): () => void {
  // Another copy of this package may be watching underneath, or later on top.
  const below = Object.getPrototypeOf(raw) as object;
  const watching = Object.create(below) as object;
  for (const name of Object.getOwnPropertyNames(raw.constructor.prototype)) {
    const rule = rules.find(({ names }) => names.test(name));
    if (!rule) continue;
    const own = Object.getOwnPropertyDescriptor(Object.hasOwn(below, name) ? below : raw.constructor.prototype, name);
    const kind = own?.set ? "set" : "value";
    Object.defineProperty(watching, name, { ...own, [kind]: following(own?.[kind] as Method, rule) });
  }
  Object.setPrototypeOf(raw, watching);
  return () => Object.getPrototypeOf(raw) === watching && Object.setPrototypeOf(raw, below);
}
