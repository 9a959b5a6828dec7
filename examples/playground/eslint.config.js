import js from "@eslint/js";
import typescript from "typescript-eslint";

// The compiler already finds undefined names, in the page's script too.
export default [{ ignores: ["target"] }, js.configs.recommended, ...typescript.configs.strict, { rules: { "no-undef": "off" } }];
