// Compiling the crate to WebAssembly, as small as it can be without slowing a tick.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";

import { ROOT } from "./rust.js";

const WASM = "wasm32-unknown-unknown";
const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"));
/** The profile optimises for size. Inlining small functions costs about 6% in size, and saves a fifth of a tick. */
const INLINING = "-Cllvm-args=-inline-threshold=45";
/** These favour the size after gzip, which finds the copies of a generic function if they stay alike and adjacent. */
const SHRINKING = `-Os --one-caller-inline-max-function-size=0 --skip-pass=local-cse --skip-pass=simplify-locals
  --reorder-functions-by-name --strip-debug --strip-producers`.split(/\s+/);

/** Runs a program in the repository's root. It prints to standard error, since `npm pack` prints the tarball's name. */
function run(program: string, ...options: string[]): void {
  const env = { ...process.env, CARGO_TARGET_DIR: TARGET };
  execFileSync(program, options, { cwd: ROOT, env, stdio: ["ignore", process.stderr, "inherit"] });
}

/** Runs a program of one of this package's tools. */
export function runTool(path: string, ...options: string[]): void {
  run(process.execPath, createRequire(import.meta.url).resolve(path), ...options);
}

/**
 * Copies the Rust in a folder, with each `#[inline(always)]` as a plain hint. Those are tuned for native code, and
 * would make the module a tenth larger. The compiler has no switch that ignores them.
 */
function copyWithHints(from: string, to: string): void {
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) {
      if (source !== TARGET && !/^(\.|target$|node_modules$)/.test(entry.name)) copyWithHints(source, copy);
    } else if (/\.(rs|toml|lock|md)$/.test(entry.name)) {
      const text = readFileSync(source, "utf8").replaceAll("#[inline(always)]", "#[inline]");
      mkdirSync(dirname(copy), { recursive: true });
      // Cargo goes by a file's time.
      if (!existsSync(copy) || readFileSync(copy, "utf8") !== text) writeFileSync(copy, text);
    }
  }
}

/** Writes the module and its glue into `folder`, and returns the module. */
export function buildModule(folder: string): Buffer {
  const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", WASM], { encoding: "utf8" });
  if (!existsSync(libraries.trim())) run("rustup", "target", "add", WASM);
  run("cargo", "build", "--locked", "--package", "bindgen");
  const source = join(TARGET, "js-source");
  copyWithHints(ROOT, source);

  // The paths in panic messages would otherwise tell where the package was built.
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
  const indexes = existsSync(registry) ? readdirSync(registry) : [];
  const flags = ["-Ctarget-feature=+simd128", ...indexes.map((it) => `--remap-path-prefix=${join(registry, it)}=`)];
  const what = `--package sealegs --lib --crate-type cdylib --no-default-features --features js`.split(" ");
  const how = ["--profile", "js", "--target", WASM, "--config", `target.${WASM}.rustflags=${JSON.stringify(flags)}`];
  run("cargo", "rustc", "--locked", "--manifest-path", join(source, "Cargo.toml"), ...what, ...how, "--", INLINING);

  const module = join(folder, "sealegs_bg.wasm");
  run("cargo", "run", "--locked", "--package", "bindgen", "--", join(TARGET, WASM, "js/sealegs.wasm"), folder);
  runTool("binaryen/bin/wasm-opt", ...SHRINKING, module, "--output", module);
  return readFileSync(module);
}
