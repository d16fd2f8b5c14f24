import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    files: ["extension/**/*.js", "templates/static/**/*.js", "tests/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names come from strangers. Build nodes and set their text.",
        })),
      ],
    },
  },
  { files: ["extension/**/*.js"], languageOptions: { globals: globals.webextensions } },
];
