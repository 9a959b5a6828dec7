// What is done for each question in `question.rs` that changes the world.

import type { Reader, Writer } from "./bytes.js";
import type { GameBody, GameCollider, GameWorld, Rapier, RawVector } from "./rapier.js";
import type { Spread } from "./spread.js";
import { buffer, newRawVector, take } from "./vectors.js";

/** The bits with which a collider meets every type of body. */
const ALL_COLLISION_TYPES = 0b1110_1110_0010_1111;

const vector = { x: 0, y: 0, z: 0 };
const rotation = { x: 0, y: 0, z: 0, w: 1 };

export class Edits {
  /** The module with which a character's body is made. */
  rapier: Rapier | undefined;
  private readonly velocity: RawVector;

  constructor(
    private readonly world: GameWorld,
    private readonly spread: Spread,
  ) {
    this.velocity = newRawVector(world);
  }

  free(): void {
    this.velocity.free();
  }

  private bodyIn(question: Reader): GameBody {
    return this.world.bodies.get(question.handle()) as GameBody;
  }

  private colliderIn(question: Reader): GameCollider {
    return this.world.colliders.get(question.handle()) as GameCollider;
  }

  private added(old: Float32Array, change: Reader): RawVector {
    this.velocity.x = old[0] + change.float();
    this.velocity.y = old[1] + change.float();
    this.velocity.z = old[2] + change.float();
    return this.velocity;
  }

  addVelocity(from: Reader): void {
    const body = this.bodyIn(from);
    if (this.spread.isNeeded) this.spread.around(body, () => this.accelerate(body.handle, from));
    else this.accelerate(body.handle, from);
  }

  private accelerate(body: number, from: Reader): void {
    const bodies = this.world.bodies.raw;
    bodies.rbSetLinvel(body, this.added(take(bodies.rbLinvel(body, buffer)), from), false);
    bodies.rbSetAngvel(body, this.added(take(bodies.rbAngvel(body, buffer)), from), false);
  }

  applyImpulse(from: Reader): void {
    const body = this.bodyIn(from);
    body.applyImpulse(from.vector(vector), false);
    body.applyTorqueImpulse(from.vector(vector), false);
  }

  setTranslation(from: Reader): void {
    this.bodyIn(from).setTranslation(from.vector(vector), true);
  }

  setNextPose(from: Reader): void {
    const body = this.bodyIn(from);
    body.setNextKinematicTranslation(from.vector(vector));
    body.setNextKinematicRotation(from.rotation(rotation));
  }

  wakeUp(from: Reader): void {
    this.bodyIn(from).wakeUp();
  }

  sleep(from: Reader): void {
    this.bodyIn(from).sleep();
  }

  insertBody(from: Reader, to: Writer): void {
    const { RigidBodyDesc, ColliderDesc } = this.rapier as Rapier;
    const placed = { translation: from.vector(vector), rotation: from.rotation(rotation) };
    const body = this.world.createRigidBody(Object.assign(RigidBodyDesc.kinematicPositionBased(), placed));
    const collider = this.world.createCollider(ColliderDesc.capsule(1, 1), body);
    collider.setActiveCollisionTypes(ALL_COLLISION_TYPES);
    to.handle(body.handle);
    to.handle(collider.handle);
  }

  removeBody(from: Reader): void {
    this.world.removeRigidBody(this.bodyIn(from));
  }

  setCapsule(from: Reader): void {
    const collider = this.colliderIn(from);
    collider.setHalfHeight(from.float());
    collider.setRadius(from.float());
    collider.setContactSkin(from.float());
    collider.clearShapeCache();
  }

  setGroups(from: Reader): void {
    const collider = this.colliderIn(from);
    collider.setCollisionGroups(from.count());
    collider.setSolverGroups(from.count());
  }

  setForceEventThreshold(from: Reader): void {
    this.colliderIn(from).setContactForceEventThreshold(from.float());
  }

  setColliderPose(from: Reader): void {
    const collider = this.colliderIn(from);
    collider.setTranslation(from.vector(vector));
    collider.setRotation(from.rotation(rotation));
  }
}
