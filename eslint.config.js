import js from "@eslint/js";
import globals from "globals";

const MESSAGE_CALL = "CallExpression[callee.name=/^t[nx]?$/]";
// The catalogue finds a message, and the build replaces it, only as one string in double quotes.
const MESSAGES = [
  {
    selector: `${MESSAGE_CALL}:not([arguments.0.raw=/^"/]), CallExpression[callee.name=tn]:not([arguments.1.raw=/^"/])`,
    message: "Write the message here, as one string in double quotes.",
  },
  {
    selector: `Literal[value=/^[A-Z][a-z]*,? [a-z]/]:not(${MESSAGE_CALL} > *, NewExpression[callee.name=Error] > *)`,
    message: "A sentence goes through t(), tn() or tx() of wording.js.",
  },
];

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
  { files: ["js/**"], rules: { "no-restricted-syntax": ["error", ...MESSAGES] } },
  { files: ["tests/**", "py/**"], languageOptions: { globals: globals.node } },
];
