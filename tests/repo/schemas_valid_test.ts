import assert from "node:assert/strict";
import { Ajv } from "ajv";
import { ROOT } from "../support/home.ts";

Deno.test("each published schema is a valid one, which doctor takes on trust", () => {
  const ajv = new Ajv();
  const names = [...Deno.readDirSync(`${ROOT}/schemas`)].map(({ name }) => name);
  assert.ok(names.length > 5);
  for (const name of names) {
    const schema = JSON.parse(Deno.readTextFileSync(`${ROOT}/schemas/${name}`));
    assert.ok(ajv.validateSchema(schema), `${name}: ${ajv.errorsText()}`);
  }
});
