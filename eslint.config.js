import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", ".tools", ".wrangler", "build", "dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.worker, ...globals.serviceworker } },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // A person's text must stay text, so nothing is ever parsed as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["tests/**", "py/**"], languageOptions: { globals: globals.node } },
];
