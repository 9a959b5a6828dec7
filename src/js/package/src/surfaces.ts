// Rules for single colliders.

import { begin, finish, send } from "./bridge.js";
import type { Reader, Writer } from "./bytes.js";
import { SurfaceCalls } from "./generated/calls.js";
import { RawSurfaces } from "./generated/sealegs.js";
import type { World } from "./rapier.js";

const raws = new WeakMap<object, RawSurfaces>();

export function rawSurfaces(map: object): RawSurfaces {
  const raw = raws.get(map);
  if (!raw) throw new TypeError("`surfaces` must be a SurfaceMap that has not been freed");
  return raw;
}

/** Rules by collider, for a character's `stepWith`. A collider with no entry is plain. */
export class SurfaceMap<W extends World = World> extends SurfaceCalls<W> {
  protected readonly sets = undefined;

  constructor() {
    super();
    begin();
    raws.set(this, new RawSurfaces());
  }

  /** Gives back the map's memory now, which the garbage collector would do later. Any other call then throws. */
  free(): void {
    raws.get(this)?.free();
    raws.delete(this);
  }

  protected begin(): Writer {
    return begin();
  }

  protected call(call: number): Reader {
    return finish(rawSurfaces(this).call(call, send()));
  }
}
