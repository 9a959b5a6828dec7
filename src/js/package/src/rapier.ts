// rapier.js as types alone. The package imports no build of it, and so works with the one that the game has.

import type { Rotation, Vector } from "./math.js";

/** The `World` of any build of rapier.js for three dimensions. */
export interface World {
  gravity: Vector;
  getCollider(handle: number): { handle: number };
  getRigidBody(handle: number): { handle: number };
}

/** The `Collider` of the build that a world is from. */
export type Collider<W extends World = World> = ReturnType<W["getCollider"]>;

/** The `RigidBody` of the build that a world is from. */
export type RigidBody<W extends World = World> = ReturnType<W["getRigidBody"]>;

/** The module of any build of rapier.js: the `RAPIER` that a game imports. */
export interface Rapier {
  RigidBodyDesc: { kinematicPositionBased(): object };
  ColliderDesc: { capsule(halfHeight: number, radius: number): object };
}

/** A vector in rapier.js's own memory. */
export interface RawVector extends Vector {
  w?: number;
  free(): void;
}

/** Reads a vector. Version 0.19 returns it, and later ones fill the buffer. */
export type Getter = (handle: number, buffer: Float32Array) => RawVector | boolean | undefined;

type Methods<Name extends string, Method> = Record<Name, Method>;
type Visit = (handle: number) => void;

export type RawBodies = Methods<"rbTranslation" | "rbRotation" | "rbNextTranslation" | "rbNextRotation", Getter> &
  Methods<"rbLinvel" | "rbAngvel" | "rbLocalCom" | "rbEffectiveInvMass" | "rbUserForce", Getter> &
  Methods<"rbBodyType" | "rbMass" | "rbGravityScale" | "rbNumColliders", (handle: number) => number> &
  Methods<"rbAdditionalSolverIterations", (handle: number) => number> &
  Methods<"rbIsEnabled" | "rbIsSleeping" | "contains", (handle: number) => boolean> &
  Methods<"rbSetLinvel" | "rbSetAngvel", (handle: number, velocity: RawVector, wakeUp: boolean) => void> & {
    rbCollider(handle: number, index: number): number;
  };

export type RawColliders = Methods<"coTranslation" | "coRotation", Getter> &
  Methods<"coTranslationWrtParent" | "coRotationWrtParent", Getter> &
  Methods<"coFriction" | "coRestitution" | "coContactSkin", (handle: number) => number> &
  Methods<"coCollisionGroups" | "coSolverGroups" | "coActiveHooks", (handle: number) => number> &
  Methods<"coActiveEvents" | "coContactForceEventThreshold", (handle: number) => number> &
  Methods<"coIsEnabled" | "coIsSensor" | "contains", (handle: number) => boolean> & {
    forEachColliderHandle(visit: Visit): void;
    coParent(handle: number): number | undefined;
    coIsDeformable?(handle: number): boolean;
    coSoftBody?(handle: number): number | undefined;
  };

export type RawJoints = Methods<"jointAnchor1" | "jointAnchor2" | "jointFrameX1" | "jointFrameX2", Getter> &
  Methods<"jointType" | "jointBodyHandle1" | "jointBodyHandle2", (handle: number) => number> &
  Methods<"jointLimitsMin" | "jointLimitsMax", (handle: number, axis: number) => number> & {
    jointLimitsEnabled(handle: number, axis: number): boolean;
    forEachJointAttachedToRigidBody(body: number, visit: Visit): void;
  };

export type RawManifold = Methods<"contact_local_p1" | "contact_local_p2", Getter> &
  Methods<"subshape1" | "subshape2" | "num_contacts" | "num_solver_contacts" | "free", () => number> & {
    local_n1(buffer: Float32Array): RawVector | undefined;
    contact_dist(index: number): number;
  };

export type RawPair = Methods<"collider1" | "collider2" | "numContactManifolds" | "free", () => number> & {
  contactManifold(index: number): RawManifold;
};

export interface RawBroadPhase {
  collidersWithAabbIntersectingAabb(
    narrowPhase: object,
    bodies: object,
    colliders: object,
    center: RawVector,
    halfExtents: RawVector,
    visit: (handle: number) => boolean,
  ): void;
}

export type GameBody = Methods<"applyImpulse" | "applyTorqueImpulse", (by: Vector, wakeUp: boolean) => void> &
  Methods<"setLinvel" | "setAngvel" | "addForce" | "addTorque", (value: Vector, wakeUp: boolean) => void> &
  Methods<"linvel" | "angvel" | "userForce" | "userTorque", () => Vector> &
  Methods<"resetForces" | "resetTorques", (wakeUp: boolean) => void> &
  Methods<"effectiveWorldInvInertia" | "effectiveAngularInertia", () => { elements: Float32Array }> &
  Methods<"wakeUp" | "sleep", () => void> & {
    handle: number;
    isValid(): boolean;
    mass(): number;
    setTranslation(translation: Vector, wakeUp: boolean): void;
    setNextKinematicTranslation(translation: Vector): void;
    setNextKinematicRotation(rotation: Rotation): void;
  };

export type GameCollider = Methods<"setHalfHeight" | "setRadius" | "setContactSkin", (value: number) => void> &
  Methods<"setCollisionGroups" | "setSolverGroups" | "setActiveCollisionTypes", (value: number) => void> & {
    handle: number;
    shape: object;
    clearShapeCache(): void;
    setContactForceEventThreshold(threshold: number): void;
    setTranslation(translation: Vector): void;
    setRotation(rotation: Rotation): void;
  };

/** One of a world's sets. It finds an item by the index in a handle, whatever the generation. */
export interface GameSet<Raw, Item> {
  raw: Raw;
  len(): number;
  get(handle: number): Item | null;
}

/** What the package uses of a world. */
export interface GameWorld {
  gravity: Vector;
  integrationParameters: Record<"dt" | "lengthUnit" | "normalizedPredictionDistance", number> &
    Record<"numSolverIterations" | "maxCcdSubsteps", number> & { raw: object };
  bodies: GameSet<RawBodies, GameBody>;
  colliders: GameSet<RawColliders, GameCollider>;
  impulseJoints: GameSet<RawJoints, object>;
  multibodyJoints: GameSet<Pick<RawJoints, "forEachJointAttachedToRigidBody">, object>;
  softBodies?: GameSet<object, object>;
  physicsPipeline: { raw: object };
  islands: { raw: object };
  broadPhase: { raw: RawBroadPhase; collidersWithAabbIntersectingAabb(...parts: unknown[]): void };
  narrowPhase: {
    raw: {
      contact_pairs_with(collider: number, visit: Visit): void;
      contact_pair(one: number, two: number): RawPair | undefined;
    };
  };
  createRigidBody(description: object): GameBody;
  createCollider(description: object, parent: GameBody): GameCollider;
  removeRigidBody(body: GameBody): void;
}
