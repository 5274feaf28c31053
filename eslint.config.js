import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/"] },
  {
    ...js.configs.recommended,
    files: ["static/**/*.js"],
  },
  {
    files: ["static/**/*.js"],
    languageOptions: { globals: { ...globals.browser, L: "readonly", htmx: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
