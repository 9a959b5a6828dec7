// What all the characters of one world share: Rust's mirror of it, and the code that keeps that true.

import { Answers } from "./answers.js";
import type { Responder } from "./bridge.js";
import type { Reader, Writer } from "./bytes.js";
import { Edits } from "./edits.js";
import { QUESTIONS } from "./generated/questions.js";
import { RawWorld } from "./generated/sealegs.js";
import type { GameWorld, World } from "./rapier.js";
import { Spread } from "./spread.js";
import { Watch } from "./watch.js";

/** A world is known by its set of bodies, since React Three Fiber's `world` is a proxy for one world after another. */
const links = new WeakMap<object, Link>();

export class Link implements Responder {
  readonly mirror = new RawWorld();
  readonly edits: Edits;
  private readonly watch: Watch;
  private readonly answers: Answers;
  private readonly handlers: ((question: Reader, answer: Writer) => void)[];
  private users = 0;

  private constructor(readonly world: GameWorld) {
    const spread = new Spread(world);
    const watch = (this.watch = new Watch(world, spread));
    const answers = (this.answers = new Answers(world, watch));
    const edits = (this.edits = new Edits(world, spread));
    const isAnswer = (name: string): name is keyof Answers => name in answers;
    this.handlers = QUESTIONS.map((name) => (isAnswer(name) ? answers[name].bind(answers) : edits[name].bind(edits)));
  }

  /** Returns the link to `given`, which the caller must `leave`. */
  static join(given: World): Link {
    const world = checked(given);
    const link = links.get(world.bodies) ?? new Link(world);
    links.set(world.bodies, link);
    link.users++;
    return link;
  }

  leave(): void {
    if (--this.users > 0) return;
    links.delete(this.world.bodies);
    this.watch.stop();
    for (const part of [this.mirror, this.answers, this.edits]) part.free();
  }

  get isWorldFreed(): boolean {
    return !this.world.bodies.raw;
  }

  respond(question: Reader, answer: Writer): void {
    this.handlers[question.count()](question, answer);
  }
}

/** Returns the parts of a world, which stay the same even if a proxy goes on to another. */
function checked(given: World): GameWorld {
  const world = given as unknown as GameWorld;
  if (typeof given?.getCollider !== "function") throw new TypeError("`world` must be a `World` of rapier.js");
  if (!world.bodies) throw new Error("`world` has been freed");
  if (!("rbSetEnabledRotations" in world.bodies.raw)) {
    throw new TypeError("`world` must have three dimensions");
  }
  return {
    integrationParameters: world.integrationParameters,
    bodies: world.bodies,
    colliders: world.colliders,
    impulseJoints: world.impulseJoints,
    multibodyJoints: world.multibodyJoints,
    softBodies: world.softBodies,
    physicsPipeline: world.physicsPipeline,
    islands: world.islands,
    broadPhase: world.broadPhase,
    narrowPhase: world.narrowPhase,
    get gravity() {
      return world.gravity;
    },
    createRigidBody: (description) => world.createRigidBody(description),
    createCollider: (description, parent) => world.createCollider(description, parent),
    removeRigidBody: (body) => world.removeRigidBody(body),
  };
}
