import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [react()],
  // The package is linked from this repository, where it has copies of these for its own tests.
  resolve: { dedupe: ["react", "three", "@react-three/fiber", "@react-three/rapier"] },
  // Most of the page is the WebAssembly of rapier.js, which cannot be split.
  build: { chunkSizeWarningLimit: 4000 },
});
