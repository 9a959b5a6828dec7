import wasm from "vite-plugin-wasm";
import { defineConfig } from "vitest/config";

// The plain builds of rapier.js import their WebAssembly as a module, and name no file for Node, so they need Vite.
export default defineConfig({
  plugins: [wasm()],
  resolve: { alias: [{ find: /^rapier-plain-\d+$/, replacement: "$&/rapier.js" }] },
  test: {
    include: ["tests/*.test.{ts,tsx}"],
    testTimeout: 120_000,
    execArgv: ["--expose-gc"],
    server: { deps: { inline: [/rapier-plain/] } },
  },
});
