// The plain values that the calls take and give.

/** A point or a direction. A vector of three.js or of rapier.js is one. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A vector as an argument, which may also be an array. */
export type VectorLike = Vector | readonly [x: number, y: number, z: number];

/** The two axes of a stick. */
export interface Vector2 {
  x: number;
  y: number;
}

/** Those axes as an argument, which may also be an array. */
export type Vector2Like = Vector2 | readonly [x: number, y: number];

/** A unit quaternion. */
export interface Rotation {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** A place and an orientation. */
export interface Pose {
  translation: Vector;
  rotation: Rotation;
}

/** A pose as an argument. With no rotation it is not turned. */
export interface PoseLike {
  translation: VectorLike;
  rotation?: Rotation;
}

/** An argument as a call gives it back: with every optional field, and with vectors as objects. */
export type Complete<T> = T extends readonly [number, ...number[]]
  ? never
  : T extends { handle: number }
    ? T
    : T extends object
      ? { -readonly [Key in keyof T]-?: Complete<T[Key]> }
      : T;
