import assert from "node:assert/strict";

Deno.test("a process exits 2 if even the answer to its failure fails", async () => {
  const module = JSON.stringify(import.meta.resolve("../../../core/lib/process.ts"));
  const script = `import { exitWith } from ${module};
    await exitWith(() => Promise.reject(new Error("first")), () => { throw new Error("second"); });`;
  const { code, stderr } = await new Deno.Command(Deno.execPath(), { args: ["eval", script] }).output();
  assert.equal(code, 2, new TextDecoder().decode(stderr));
});
