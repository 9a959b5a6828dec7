// Builds the package: the WebAssembly module and its glue, the TypeScript that is made from the Rust source, and `dist`.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { generate } from "./generate.js";
import { ROOT } from "./rust.js";

const WASM = "wasm32-unknown-unknown";
/** The profile optimises for size. Inlining small functions as well costs 4% in size, and saves a fifth of a tick. */
const INLINING = "-Cllvm-args=-inline-threshold=40";
const PACKAGE = join(import.meta.dirname, "..");
const [GENERATED, DIST] = [join(PACKAGE, "src/generated"), join(PACKAGE, "dist")];
const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"));

/** Runs a program in the repository's root. It prints to standard error, since `npm pack` prints the tarball's name. */
function run(program: string, ...options: string[]): void {
  const env = { ...process.env, CARGO_TARGET_DIR: TARGET };
  execFileSync(program, options, { cwd: ROOT, env, stdio: ["ignore", process.stderr, "inherit"] });
}

function buildModule(): Buffer {
  const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", WASM], { encoding: "utf8" });
  if (!existsSync(libraries.trim())) run("rustup", "target", "add", WASM);
  const library = [
    "--package",
    "sealegs",
    "--lib",
    "--crate-type",
    "cdylib",
    "--no-default-features",
    "--features",
    "js",
  ];
  run("cargo", "build", "--locked", "--package", "bindgen");
  // The paths in panic messages would otherwise tell where the package was built.
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
  const remaps = readdirSync(registry).map((index) => `--remap-path-prefix=${join(registry, index)}=`);
  const flags = `target.${WASM}.rustflags=${JSON.stringify(["-Ctarget-feature=+simd128", ...remaps])}`;
  run("cargo", "rustc", "--locked", ...library, "--profile", "js", "--target", WASM, "--config", flags, "--", INLINING);
  run("cargo", "run", "--locked", "--package", "bindgen", "--", join(TARGET, WASM, "js/sealegs.wasm"), GENERATED);
  return readFileSync(join(GENERATED, "sealegs_bg.wasm"));
}

for (const folder of [GENERATED, DIST]) rmSync(folder, { recursive: true, force: true });
const module = buildModule();
const files = { ...generate(), "module.ts": `export const base64: string = "${module.toString("base64")}";\n` };
for (const [name, text] of Object.entries(files)) writeFileSync(join(GENERATED, name), text);

run(
  process.execPath,
  createRequire(import.meta.url).resolve("typescript/bin/tsc"),
  "-p",
  join(PACKAGE, "tsconfig.build.json"),
);
for (const name of ["sealegs.js", "sealegs.d.ts", "sealegs_bg.wasm"])
  cpSync(join(GENERATED, name), join(DIST, "generated", name));
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(ROOT, name), join(PACKAGE, name));
cpSync(join(ROOT, "docs/javascript.md"), join(PACKAGE, "README.md"));
console.error(`The WebAssembly module takes ${Math.round(gzipSync(module, { level: 9 }).length / 1000)} kB gzipped.`);
