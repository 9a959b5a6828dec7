// Builds the WebAssembly module and its glue, the TypeScript that is made from the Rust source, and `dist`.

import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { generate } from "./generate.js";
import { buildModule, runTool } from "./module.js";
import { ROOT } from "./rust.js";

const PACKAGE = join(import.meta.dirname, "..");
const [GENERATED, DIST] = [join(PACKAGE, "src/generated"), join(PACKAGE, "dist")];

for (const folder of [GENERATED, DIST]) rmSync(folder, { recursive: true, force: true });
const module = buildModule(GENERATED);
const files = { ...generate(), "module.ts": `export const base64: string = "${module.toString("base64")}";\n` };
for (const [name, text] of Object.entries(files)) writeFileSync(join(GENERATED, name), text);

runTool("typescript/bin/tsc", "-p", join(PACKAGE, "tsconfig.build.json"));
for (const name of ["sealegs.js", "sealegs.d.ts", "sealegs_bg.wasm"]) {
  cpSync(join(GENERATED, name), join(DIST, "generated", name));
}
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(ROOT, name), join(PACKAGE, name));
cpSync(join(ROOT, "docs/javascript.md"), join(PACKAGE, "README.md"));
console.error(`The WebAssembly module takes ${Math.round(gzipSync(module).length / 1000)} kB gzipped.`);
