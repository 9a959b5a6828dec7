import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

// The two ignored files in src/generated are wasm-bindgen's.
export default [
  { ignores: ["dist", "src/generated/sealegs*"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { plugins: { hooks }, rules: { "hooks/rules-of-hooks": "error", "hooks/exhaustive-deps": "error" } },
];
