/** Writes the browser client's protocol types from the schema. `npm run check` runs it before `tsc`. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const SCHEMA = new URL("../docs/protocol.schema.json", import.meta.url);
const OUTPUT = new URL("../server/web/js/generated/", import.meta.url);

/** The library reads tuples as older drafts wrote them, and copies any type whose `$ref` has a `default` beside it. */
function forTheLibrary(_, node) {
  if (node?.$ref) return { $ref: node.$ref };
  if (node?.prefixItems) return { ...node, items: node.prefixItems, prefixItems: undefined };
  // A list whose length is only known at run time could never be shown to be long enough.
  return node?.type === "array" ? { ...node, minItems: undefined, maxItems: undefined } : node;
}

/** The server leaves out a field that is at its default, so one whose default is null never arrives as null. */
function asTheServerWrites(definition) {
  const { properties: fields = {}, onlyIfSet: leftOut = [] } = definition;
  if (definition.writtenInFull) definition.required = Object.keys(fields).filter((name) => !leftOut.includes(name));
  for (const field of definition.writtenInFull ? [] : Object.values(fields)) {
    if (field.default === null) field.anyOf = field.anyOf.filter(({ type }) => type !== "null");
  }
}

async function write(file, union, adjust = () => {}) {
  const { $defs } = JSON.parse(readFileSync(SCHEMA, "utf8"), forTheLibrary);
  Object.values($defs).forEach(adjust);
  const types = await compile({ ...$defs[union], $defs }, union, { additionalProperties: false, format: false });
  writeFileSync(new URL(file, OUTPUT), types);
}

mkdirSync(OUTPUT, { recursive: true });
await write("requests.d.ts", "Request");
await write("replies.d.ts", "Reply", asTheServerWrites);
