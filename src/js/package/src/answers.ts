// The answer to each question in `question.rs` that only reads the world.

import { handleOf, placeOf, type Reader, type Writer } from "./bytes.js";
import { areTouching, isLink, writeJoints, writeManifolds, writeTouching } from "./contacts.js";
import type { GameCollider, GameWorld, RawBodies, RawBroadPhase, RawColliders, RawVector } from "./rapier.js";
import { writeShapeOf } from "./shapes.js";
import { buffer, isOld, newRawVector, pass } from "./vectors.js";
import { Change, type Watch } from "./watch.js";

const BodyType = { dynamic: 0, fixed: 1, softFrame: 4 };
/** The speed at which Rapier caps a body, in metres a second. */
const SPEED_CAP = 400;
const LARGEST_FLOAT = 3.4e38;

export class Answers {
  private readonly bodies: RawBodies;
  private readonly colliders: RawColliders;
  /** The search of the broad phase, without the watch's wrapper. */
  private readonly query: RawBroadPhase["collidersWithAabbIntersectingAabb"];
  private readonly center: RawVector;
  private readonly halfExtents: RawVector;
  /** Version 0.19 caps neither a body's speed nor its turn. */
  private readonly hasCaps: boolean;
  private readonly parameters = new Float32Array(4);
  private substeps = 0;
  private maySplit = false;
  private hasBroadPhase = false;
  private found = 0;
  private list: Writer | undefined;

  constructor(
    private readonly world: GameWorld,
    private readonly watch: Watch,
  ) {
    [this.bodies, this.colliders] = [world.bodies.raw, world.colliders.raw];
    [this.center, this.halfExtents] = [newRawVector(world), newRawVector(world)];
    this.query = (world.broadPhase.raw.constructor.prototype as RawBroadPhase).collidersWithAabbIntersectingAabb;
    this.hasCaps = !isOld(world);
  }

  free(): void {
    this.center.free();
    this.halfExtents.free();
  }

  complain(): never {
    throw new Error("sealegs cannot read a body or a shape of this world; it knows rapier.js 0.19 to 0.21");
  }

  settings(from: Reader, to: Writer): void {
    const { world } = this;
    // rapier.js would throw halfway through the call, and could be left unable to step.
    if (this.watch.depth.step > 0) throw new Error("a character cannot use its world inside one of the world's hooks");
    if (from.flag() && this.watch.depth.query > 0) {
      throw new Error("a character cannot change its world inside a callback of one of the world's queries");
    }
    if (this.watch.hasNewParameters) this.readParameters();
    to.vector(world.gravity);
    to.floats(this.parameters);
    to.count(this.substeps);
    to.flag(this.maySplit);
    to.count(world.colliders.len());
    to.flag(this.knowsAnyCollider());
    to.flag(world.impulseJoints.len() > 0);
    to.flag((world.softBodies?.len() ?? 0) > 0);
    this.watch.report(to);
  }

  private readParameters(): void {
    const given = this.world.integrationParameters;
    const unit = given.lengthUnit;
    this.parameters[0] = given.dt;
    this.parameters[1] = unit;
    this.parameters[2] = this.hasCaps ? SPEED_CAP * unit : LARGEST_FLOAT;
    this.parameters[3] = given.normalizedPredictionDistance * unit;
    this.substeps = given.numSolverIterations;
    this.maySplit = given.maxCcdSubsteps > 1;
    this.watch.hasNewParameters = false;
  }

  /** Says whether the broad phase knows any collider, as it does not until the world's first step. */
  private knowsAnyCollider(): boolean {
    if (this.watch.hasNewCollider || !this.hasBroadPhase) {
      this.center.x = this.center.y = this.center.z = 0;
      this.halfExtents.x = this.halfExtents.y = this.halfExtents.z = LARGEST_FLOAT;
      this.hasBroadPhase = this.search(undefined) > 0;
      this.watch.hasNewCollider = false;
    }
    return this.hasBroadPhase;
  }

  /** Writes the place of each collider in the box, and returns their number. With no `list` it stops at the first. */
  private search(list: Writer | undefined): number {
    const { broadPhase, narrowPhase } = this.world;
    const { bodies, colliders, center, halfExtents } = this;
    this.list = list;
    this.found = 0;
    this.query.call(broadPhase.raw, narrowPhase.raw, bodies, colliders, center, halfExtents, this.visit);
    return this.found;
  }

  private readonly visit = (collider: number): boolean => {
    this.found++;
    this.list?.count(placeOf(collider));
    return this.list !== undefined;
  };

  changes(_: Reader, to: Writer): void {
    this.watch.report(to);
  }

  allColliders(_: Reader, to: Writer): void {
    to.count(this.world.colliders.len());
    this.colliders.forEachColliderHandle((collider) => to.handle(collider));
  }

  collidersWithin(from: Reader, to: Writer): void {
    from.vector(this.center);
    from.vector(this.halfExtents);
    to.endList(to.beginList(), this.search(to));
  }

  body(from: Reader, to: Writer): void {
    const { bodies } = this;
    const body = this.world.bodies.get(handleOf(from.count(), 0))?.handle;
    if (body === undefined || !bodies.contains(body)) return;
    to.handle(body);
    to.count(bodies.rbBodyType(body));
    to.flag(bodies.rbIsEnabled(body));
    // A soft body makes and removes its own bodies and colliders, unseen.
    if (bodies.rbBodyType(body) === BodyType.softFrame) this.watch.note(Change.body, body);
    to.flag(!this.hasCaps);
    to.count(bodies.rbAdditionalSolverIterations(body));
  }

  collidersOf(from: Reader, to: Writer): void {
    const body = from.handle();
    const length = this.bodies.rbNumColliders(body);
    to.count(length);
    for (let index = 0; index < length; index++) to.handle(this.bodies.rbCollider(body, index));
  }

  /** Reads the body of a question about its motion, and says for how long the answer holds. */
  private mover(from: Reader): number {
    const body = from.handle();
    const type = this.bodies.rbBodyType(body);
    // Rapier's controllers of vehicles and characters push a dynamic body, unseen.
    if (type === BodyType.dynamic) this.watch.note(Change.motion, body);
    else if (type !== BodyType.fixed) this.watch.noteAtStep(Change.motion, body);
    return body;
  }

  pose(from: Reader, to: Writer): void {
    this.writePose(to, this.mover(from));
  }

  private writePose(to: Writer, body: number): void {
    pass(to, this.bodies.rbTranslation(body, buffer));
    pass(to, this.bodies.rbRotation(body, buffer), 4);
  }

  nextPose(from: Reader, to: Writer): void {
    const body = this.mover(from);
    pass(to, this.bodies.rbNextTranslation(body, buffer));
    pass(to, this.bodies.rbNextRotation(body, buffer), 4);
  }

  velocity(from: Reader, to: Writer): void {
    const body = this.mover(from);
    to.flag(this.bodies.rbIsSleeping(body));
    pass(to, this.bodies.rbLinvel(body, buffer));
    pass(to, this.bodies.rbAngvel(body, buffer));
  }

  centerOfMass(from: Reader, to: Writer): void {
    pass(to, this.bodies.rbLocalCom(this.mover(from), buffer));
  }

  mass(from: Reader, to: Writer): void {
    const body = this.mover(from);
    to.float(this.bodies.rbMass(body));
    to.float(this.bodies.rbGravityScale(body));
    pass(to, this.bodies.rbEffectiveInvMass(body, buffer));
    to.floats(this.world.bodies.get(body)?.effectiveWorldInvInertia().elements ?? [], 6);
    pass(to, this.bodies.rbUserForce(body, buffer));
    to.flag(isLink(this.world, body));
  }

  joints(from: Reader, to: Writer): void {
    const body = from.handle();
    this.watch.note(Change.motion, body);
    writeJoints(to, this.world.impulseJoints.raw, body);
  }

  collider(from: Reader, to: Writer): void {
    const { colliders } = this;
    const collider = this.world.colliders.get(handleOf(from.count(), 0))?.handle;
    if (collider === undefined || !colliders.contains(collider)) return;
    const parent = colliders.coParent(collider);
    to.handle(collider);
    to.flag(parent !== undefined);
    if (parent !== undefined) {
      to.handle(parent);
      pass(to, colliders.coTranslationWrtParent(collider, buffer));
      pass(to, colliders.coRotationWrtParent(collider, buffer), 4);
    }
    const isFixed = parent !== undefined && this.bodies.rbBodyType(parent) === BodyType.fixed;
    if (to.flag(isFixed && this.watch.isSettled(parent))) this.writePose(to, parent as number);
    else if (isFixed) this.watch.noteAtStep(Change.collider, collider);
    // A collider follows its body off and on only at the next step.
    const isEnabled = colliders.coIsEnabled(collider) && (parent === undefined || this.bodies.rbIsEnabled(parent));
    const isOfSoftBody = colliders.coSoftBody?.(collider) !== undefined;
    if (!isEnabled || isOfSoftBody) this.watch.note(Change.collider, collider);
    if (isOfSoftBody) this.watch.note(Change.shape, collider);
    to.flag(isEnabled);
    to.flag(colliders.coIsSensor(collider));
    to.flag(colliders.coIsDeformable?.(collider) ?? false);
    to.float(colliders.coFriction(collider));
    to.float(colliders.coRestitution(collider));
    to.float(colliders.coContactSkin(collider));
    to.float(colliders.coContactForceEventThreshold(collider));
    to.count(colliders.coCollisionGroups(collider));
    to.count(colliders.coSolverGroups(collider));
    to.count(colliders.coActiveHooks(collider));
    to.count(colliders.coActiveEvents(collider));
  }

  colliderPose(from: Reader, to: Writer): void {
    const collider = from.handle();
    const parent = this.colliders.coParent(collider);
    const moves = parent !== undefined && this.bodies.rbBodyType(parent) !== BodyType.fixed;
    if (moves) this.watch.noteAtStep(Change.pose, collider);
    pass(to, this.colliders.coTranslation(collider, buffer));
    pass(to, this.colliders.coRotation(collider, buffer), 4);
  }

  doubtAtStep(from: Reader): void {
    this.watch.noteAtStep(Change.collider, from.handle());
  }

  shape(from: Reader, to: Writer): void {
    writeShapeOf(to, this.world.colliders.get(from.handle()) as GameCollider, this.colliders);
  }

  manifolds(from: Reader, to: Writer): void {
    const collider = from.handle();
    this.watch.note(Change.motion, this.colliders.coParent(collider) as number);
    writeManifolds(to, this.world.narrowPhase.raw, collider);
  }

  touching(from: Reader, to: Writer): void {
    writeTouching(to, this.world.narrowPhase.raw, from.handle());
  }

  areApart(from: Reader, to: Writer): void {
    to.flag(areTouching(this.world.narrowPhase.raw, from.handle(), from.handle()) === false);
  }
}
