// How each kind of Rust value looks in JavaScript. A writer checks the type of what it is given, and Rust its range.

import { beginArgument, endArgument } from "./bridge.js";
import type { Reader, Writer } from "./bytes.js";
import type { Pose, Rotation, Vector, Vector2 } from "./math.js";
import { camelCase, inCamelCase } from "./names.js";
import type { GameWorld } from "./rapier.js";

/** The sets in which handles are looked up. */
export type Sets = Pick<GameWorld, "bodies" | "colliders">;
export type Fields = Record<string, unknown>;

export interface Readable {
  /** Fills `into` where the value is an object, so that it need make none. */
  read(from: Reader, sets: Sets | undefined, into?: unknown): unknown;
}

export interface Codec extends Readable {
  write(to: Writer, value: unknown, sets?: Sets): void;
}

/** A value of the wrong type. Its path is built on the way out, so that a sound call builds no text. */
class Refusal {
  constructor(
    readonly complaint: string,
    public path: string,
  ) {}
}

function refuse(value: unknown, allowed: string, path = ""): never {
  const isPlain = value === null || !["object", "function", "string"].includes(typeof value);
  const kind = Array.isArray(value)
    ? `an array of ${value.length}`
    : typeof value === "object"
      ? "an object"
      : "a function";
  const shown = isPlain ? String(value) : typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : kind;
  throw new Refusal(`is ${shown}, but must be ${allowed}`, path);
}

function writeField(to: Writer, codec: Codec, value: unknown, name: string | number, sets?: Sets): void {
  try {
    codec.write(to, value, sets);
  } catch (error) {
    if (error instanceof Refusal) error.path = (typeof name === "number" ? `[${name}]` : `.${name}`) + error.path;
    throw error;
  }
}

/** Writes a call's argument, or throws an `Error` that names the part of it that is wrong. */
export function writeArgument(to: Writer, sets: Sets | undefined, codec: Codec, value: unknown, name: string): void {
  beginArgument();
  try {
    codec.write(to, value, sets);
  } catch (error) {
    throw error instanceof Refusal ? new TypeError(`\`${name}${error.path}\` ${error.complaint}`) : error;
  } finally {
    endArgument(to);
  }
}

function fieldsOf(value: unknown): Fields {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? (value as Fields) : refuse(value, "an object");
}

export const flag: Codec = {
  read: (from) => from.flag(),
  write: (to, value) => to.flag(typeof value === "boolean" ? value : refuse(value, "true or false")),
};

export const float: Codec = {
  read: (from) => from.float(),
  write: (to, value) => to.float(typeof value === "number" ? value : refuse(value, "a number")),
};

/** A setting reads back as it was typed, and not as the nearest 32-bit float. */
export const setting: Codec = {
  read(from) {
    const exact = from.float();
    const short = Number(exact.toPrecision(7));
    return Math.fround(short) === exact ? short : exact;
  },
  write: float.write,
};

function whole(value: unknown, most: number): number {
  const fits = typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most;
  return fits ? value : refuse(value, `a whole number from 0 to ${most}`);
}

export const byte: Codec = { read: (from) => from.byte(), write: (to, value) => to.byte(whole(value, 0xff)) };
export const count: Codec = { read: (from) => from.count(), write: (to, value) => to.count(whole(value, 0xffffffff)) };
export const text: Readable = { read: (from) => inCamelCase(from.text()) };
export const cell: Readable = { read: (from) => ({ x: from.signed(), y: from.signed(), z: from.signed() }) };

export const bytes: Codec = {
  read: (from) => from.bytes(),
  write(to, value) {
    if (!(value instanceof Uint8Array)) refuse(value, "a Uint8Array");
    to.count(value.length);
    for (const each of value) to.byte(each);
  },
};

/** Writes the first `size` of x, y, z and w, from an object or an array. */
function writeAxes(to: Writer, value: unknown, size: number, allowed: string): void {
  if (Array.isArray(value)) {
    if (value.length !== size) refuse(value, allowed);
    for (let axis = 0; axis < size; axis++) writeField(to, float, value[axis], axis);
    return;
  }
  if (typeof value !== "object" || value === null) refuse(value, allowed);
  const axes = value as Partial<Rotation>;
  to.float(typeof axes.x === "number" ? axes.x : refuse(axes.x, "a number", ".x"));
  to.float(typeof axes.y === "number" ? axes.y : refuse(axes.y, "a number", ".y"));
  if (size > 2) to.float(typeof axes.z === "number" ? axes.z : refuse(axes.z, "a number", ".z"));
  if (size > 3) to.float(typeof axes.w === "number" ? axes.w : refuse(axes.w, "a number", ".w"));
}

export const vector2: Codec = {
  read: (from): Vector2 => ({ x: from.float(), y: from.float() }),
  write: (to, value) => writeAxes(to, value, 2, "{x, y} or [x, y]"),
};

export const vector: Codec = {
  read: (from, _, into) => from.vector((into as Vector | null) ?? { x: 0, y: 0, z: 0 }),
  write: (to, value) => writeAxes(to, value, 3, "{x, y, z} or [x, y, z]"),
};

export const rotation: Codec = {
  read: (from, _, into) => from.rotation((into as Rotation | null) ?? { x: 0, y: 0, z: 0, w: 1 }),
  write: (to, value) => writeAxes(to, value, 4, "{x, y, z, w}"),
};

export const pose: Codec = {
  read(from, sets, into) {
    const it = (into ?? {}) as Record<keyof Pose, unknown>;
    it.translation = vector.read(from, sets, it.translation);
    it.rotation = rotation.read(from, sets, it.rotation);
    return it;
  },
  write: struct({ translation: { codec: vector }, rotation: { codec: rotation, otherwise: [0, 0, 0, 1] } }).write,
};

/** A body or a collider is its object in rapier.js, which is known by a `method`. One that is gone reads as null. */
function member(setOf: (sets: Sets) => Sets[keyof Sets], method: string, allowed: string): Codec {
  return {
    read(from, sets) {
      const handle = from.handle();
      const found = sets && setOf(sets).get(handle);
      return found?.handle === handle ? found : null;
    },
    write(to, value, sets) {
      const isMember = typeof value === "object" && value !== null && method in value;
      const { handle } = isMember ? (value as object as { handle: number }) : refuse(value, allowed);
      const found = sets && setOf(sets).get(handle);
      to.handle(found?.handle === handle && found !== value ? refuse(value, `${allowed} of this world`) : handle);
    },
  };
}

export const body = member((sets) => sets.bodies, "setLinvel", "a RigidBody");
export const collider = member((sets) => sets.colliders, "setSensor", "a Collider");

/** rapier.js packs sixteen memberships and a filter into a number. Rust has thirty-two, so each half is doubled. */
export const groups: Codec = {
  read(from) {
    const packed = ((from.count() << 16) | (from.count() & 0xffff)) >>> 0;
    from.flag();
    return packed;
  },
  write(to, value) {
    // `interactionGroups` and the shift operators give a negative number if the top group is set.
    const packed = whole(typeof value === "number" && value === (value | 0) ? value >>> 0 : value, 0xffffffff);
    to.count((packed >>> 16) * 0x10001);
    to.count((packed & 0xffff) * 0x10001);
    to.flag(false);
  },
};

export function optional(inner: Codec): Codec;
export function optional(inner: Readable): Readable;
export function optional(inner: Readable): Codec {
  return {
    read: (from, sets, into) => (from.flag() ? inner.read(from, sets, into) : null),
    write: (to, value, sets) =>
      to.flag(value !== null && value !== undefined) && (inner as Codec).write(to, value, sets),
  };
}

export function list(inner: Codec): Codec;
export function list(inner: Readable): Readable;
export function list(inner: Readable): Codec {
  return {
    read(from, sets, into) {
      const items = (into as unknown[] | undefined) ?? [];
      const length = from.count();
      for (let index = 0; index < length; index++) items[index] = inner.read(from, sets, items[index]);
      if (items.length > length) items.length = length;
      return items;
    },
    write(to, value) {
      if (!Array.isArray(value)) refuse(value, "an array");
      to.count(value.length);
      for (let index = 0; index < value.length; index++) writeField(to, inner as Codec, value[index], index);
    },
  };
}

/** An enum whose variants have no fields is a string. */
export function oneOf(names: readonly string[]): Codec {
  return {
    read: (from) => names[from.count()],
    write(to, value) {
      const index = typeof value === "string" ? names.indexOf(names.includes(value) ? value : camelCase(value)) : -1;
      to.count(index >= 0 ? index : refuse(value, `one of ${names.map((name) => `"${name}"`).join(", ")}`));
    },
  };
}

/** Any other enum is an object with a `type`. */
export function variants(all: readonly [type: string, fields: Record<string, Readable>][]): Readable {
  return {
    read(from, sets) {
      const [type, fields] = all[from.count()];
      const it: Fields = { type };
      for (const name in fields) it[name] = fields[name].read(from, sets);
      return it;
    },
  };
}

export interface Field {
  codec: Codec;
  /** The number that names the field in a record. */
  tag?: number;
  isRequired?: boolean;
  /** What a plain struct has in a field that is left out. */
  otherwise?: unknown;
}

/** Returns the field's name for a `key` of `given`, which may be spelt as Rust saves it. Any other is a misspelling. */
function nameOf(key: string, fields: ReadonlyMap<string, Field>, given: Fields): string {
  if (fields.has(key)) return key;
  const name = camelCase(key);
  if (fields.has(name) && given[name] === undefined) return name;
  const complaint = fields.has(name)
    ? `is given twice`
    : `is unknown; the keys here are ${[...fields.keys()].join(", ")}`;
  throw new Refusal(complaint, `.${key}`);
}

/** A record has only the fields that are given, each after its tag, and Rust fills in the others. */
export function record(declared: Record<string, Field>): Codec {
  const fields = new Map(Object.entries(declared));
  const nameByTag = new Map([...fields].map(([name, { tag }]) => [tag, name]));
  const required = [...fields.keys()].filter((name) => declared[name].isRequired);
  return {
    read(from, sets) {
      const it: Fields = {};
      for (let left = from.count(); left > 0; left--) {
        const name = nameByTag.get(from.count()) as string;
        it[name] = declared[name].codec.read(from, sets);
      }
      return it;
    },
    write(to, value, sets) {
      const given = fieldsOf(value);
      const start = to.beginList();
      let length = 0;
      for (const key in given) {
        const { tag, codec } = fields.get(key) ?? (fields.get(nameOf(key, fields, given)) as Field);
        const field = given[key];
        if (field === undefined) continue;
        to.count(tag as number);
        writeField(to, codec, field, key, sets);
        length++;
      }
      to.endList(start, length);
      for (const name of required) {
        if (given[name] === undefined) writeField(to, declared[name].codec, undefined, name);
      }
    },
  };
}

/** A plain struct has every field, in order. */
export function struct(declared: Record<string, Field>): Codec {
  const fields = new Map(Object.entries(declared));
  return {
    read: (from, sets) => Object.fromEntries([...fields].map(([name, { codec }]) => [name, codec.read(from, sets)])),
    write(to, value) {
      const given = fieldsOf(value);
      const named = new Map(Object.keys(given).map((key) => [nameOf(key, fields, given), given[key]]));
      for (const [name, { codec, otherwise }] of fields) writeField(to, codec, named.get(name) ?? otherwise, name);
    },
  };
}
