import { createRequire } from "node:module";

const { configs } = createRequire(new URL("../../build/", import.meta.url))("@eslint/js");

// The type checker knows which names a browser has.
export default [configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];
