// Reading and writing postcard's format, in which every value passes between here and Rust.

import type { Rotation, Vector } from "./math.js";

const FIRST_SIZE = 4096;
/** The most bytes that a count takes. */
const COUNT_SIZE = 5;

// A handle of rapier.js is a float whose bits are an index and a generation.
const handleAsFloat = new Float64Array(1);
const handleAsParts = new Uint32Array(handleAsFloat.buffer);

/** Returns the index in a handle. */
export function placeOf(handle: number): number {
  handleAsFloat[0] = handle;
  return handleAsParts[0];
}

export function handleOf(place: number, generation: number): number {
  handleAsParts[0] = place;
  handleAsParts[1] = generation;
  return handleAsFloat[0];
}

export class Writer {
  private bytes = new Uint8Array(FIRST_SIZE);
  private view = new DataView(this.bytes.buffer);
  length = 0;

  /** Starts a message. The room that a large mesh took is given back. */
  clear(): this {
    this.length = 0;
    if (this.bytes.length > 16 * FIRST_SIZE) this.resize(FIRST_SIZE);
    return this;
  }

  /** A loop makes no garbage, which `subarray` would. */
  copyTo(memory: DataView, address: number): void {
    const { view, length } = this;
    let at = 0;
    for (; at + 4 <= length; at += 4) memory.setInt32(address + at, view.getInt32(at, true), true);
    for (; at < length; at++) memory.setUint8(address + at, view.getUint8(at));
  }

  private resize(size: number): void {
    const written = this.bytes.subarray(0, this.length);
    this.bytes = new Uint8Array(size);
    this.bytes.set(written);
    this.view = new DataView(this.bytes.buffer);
  }

  /** Makes room for a few more bytes, and returns where they start. */
  private take(size: number): number {
    if (this.length + size > this.bytes.length) this.resize(2 * this.bytes.length);
    this.length += size;
    return this.length - size;
  }

  byte(value: number): void {
    const at = this.take(1);
    this.bytes[at] = value;
  }

  /** Writes a boolean, or whether an optional value follows, and returns it. */
  flag(value: boolean): boolean {
    this.byte(value ? 1 : 0);
    return value;
  }

  count(value: number): void {
    let rest = value >>> 0;
    for (; rest > 127; rest >>>= 7) this.byte(rest | 128);
    this.byte(rest);
  }

  signed(value: number): void {
    this.count((value << 1) ^ (value >> 31));
  }

  /** Leaves room for the length of a list, which `endList` fills in. */
  beginList(): number {
    return this.take(COUNT_SIZE);
  }

  endList(start: number, length: number): void {
    for (let index = 0; index < COUNT_SIZE; index++) {
      this.bytes[start + index] = ((length >>> (7 * index)) & 127) | (index < COUNT_SIZE - 1 ? 128 : 0);
    }
  }

  float(value: number): void {
    const at = this.take(4);
    this.view.setFloat32(at, value, true);
  }

  floats(values: ArrayLike<number>, count = values.length): void {
    for (let index = 0; index < count; index++) {
      const at = this.take(4);
      this.view.setFloat32(at, values[index], true);
    }
  }

  vector(value: Vector): void {
    this.float(value.x);
    this.float(value.y);
    this.float(value.z);
  }

  rotation(value: Rotation): void {
    this.vector(value);
    this.float(value.w);
  }

  handle(handle: number): void {
    this.count(placeOf(handle));
    this.count(handleAsParts[1]);
  }
}

export class Reader {
  view: DataView = new DataView(new ArrayBuffer(0));
  at = 0;

  byte(): number {
    return this.view.getUint8(this.at++);
  }

  flag(): boolean {
    return this.byte() !== 0;
  }

  count(): number {
    let value = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) {
      byte = this.byte();
      value |= (byte & 127) << shift;
    }
    return value >>> 0;
  }

  signed(): number {
    const zigzag = this.count();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** Passes over a float, and returns where it is. V8 boxes a float that is returned, unless it inlines the call. */
  nextFloat(): number {
    return (this.at += 4) - 4;
  }

  float(): number {
    return this.view.getFloat32(this.nextFloat(), true);
  }

  vector<V extends Vector>(into: V): V {
    into.x = this.view.getFloat32(this.nextFloat(), true);
    into.y = this.view.getFloat32(this.nextFloat(), true);
    into.z = this.view.getFloat32(this.nextFloat(), true);
    return into;
  }

  rotation(into: Rotation): Rotation {
    into.x = this.view.getFloat32(this.nextFloat(), true);
    into.y = this.view.getFloat32(this.nextFloat(), true);
    into.z = this.view.getFloat32(this.nextFloat(), true);
    into.w = this.view.getFloat32(this.nextFloat(), true);
    return into;
  }

  handle(): number {
    return handleOf(this.count(), this.count());
  }

  bytes(): Uint8Array {
    const length = this.count();
    this.at += length;
    return new Uint8Array(this.view.buffer.slice(this.at - length, this.at));
  }

  text(): string {
    return new TextDecoder().decode(this.bytes());
  }
}
