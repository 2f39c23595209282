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
      // The catalogue finds a message, and the build replaces it, only as one string in double quotes.
      "no-restricted-syntax": [
        "error",
        ...["[callee.name=/^t[nx]?$/]:not([arguments.0.raw=/^\"/])", "[callee.name=tn]:not([arguments.1.raw=/^\"/])"].map(
          (call) => ({ selector: `CallExpression${call}`, message: "Write the message here, as one string in double quotes." }),
        ),
      ],
    },
  },
  { files: ["tests/**", "py/**"], languageOptions: { globals: globals.node } },
];
