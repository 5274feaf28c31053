import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import importX from "eslint-plugin-import-x";
import globals from "globals";
import oldBrowsers from "./scripts/linters/old-browsers.js";

export default [
  { ignores: [".venv/"] },
  {
    ...js.configs.recommended,
    files: ["static/**/*.js"],
  },
  {
    files: ["static/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, L: "readonly", htmx: "readonly" } },
    plugins: { compat, hexcrawl: { rules: { "old-browsers": oldBrowsers } }, "import-x": importX },
    rules: {
      "compat/compat": "error",
      eqeqeq: "error",
      "hexcrawl/old-browsers": "error",
      "import-x/no-cycle": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["static/common/**/*.js"],
    rules: {
      "import-x/no-restricted-paths": ["error", { zones: [{ target: "static/common", from: "static", except: ["./common"] }] }],
    },
  },
];
