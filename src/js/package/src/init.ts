// Loading the WebAssembly module.

import { connect } from "./bridge.js";
import instantiate from "./generated/sealegs.js";

/** The file `sealegs/sealegs.wasm`, or where to fetch it. */
export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;

/**
 * Loads the controller. Await it before anything else. Calling it again does no harm.
 *
 * @param source By default the module comes from a script in this package, which needs no help from a bundler.
 * Serving the file `sealegs/sealegs.wasm` instead makes a smaller download.
 */
export function init(source?: ModuleSource | Promise<ModuleSource>): Promise<void> {
  loading ??= load(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(source?: ModuleSource | Promise<ModuleSource>): Promise<void> {
  const exports = await instantiate({ module_or_path: source ?? (await inlineModule()) });
  connect(exports.memory);
}

async function inlineModule(): Promise<BufferSource> {
  const { base64 } = await import("./generated/module.js");
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}
