import js from "@eslint/js";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const unjoinable = [
  "ImportDeclaration[specifiers.length=0]",
  "ImportDefaultSpecifier",
  "ImportExpression",
  "ExportAllDeclaration",
  "ExportDefaultDeclaration",
  "ExportSpecifier",
  "ExportNamedDeclaration > VariableDeclaration:matches([kind!='const'], [declarations.length>1])",
  "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!='Identifier']",
];
const JOINED = "The server joins the modules: import by name, and export one constant, function or class at a time.";

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the browser's globals, and checks this.
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      "no-restricted-syntax": ["error", ...unjoinable.map((selector) => ({ selector, message: JOINED }))],
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Text stays text." }))],
    },
  },
];
