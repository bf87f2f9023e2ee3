import assert from "node:assert/strict";
import { treeFiles } from "./files.ts";

const files = treeFiles();
const json = (name) => JSON.parse(files.find(({ path }) => path === name).text);
const sources = files.filter(({ path }) => /^(mod|(cli|core|guards|hooks|screening)\/.*)\.ts$/.test(path));
const isDependency = ({ path }) => path.startsWith("core/deps/");

/** What a file imports from outside the tree and the runtime. The examples in comments are the user's code. */
function packagesIn({ text }) {
  const code = text.replace(/^\s*(\/?\*|\/\/).*/gm, "");
  const imports = code.matchAll(
    /(?:^(?:import|export|\})[^"\n;=(]*\bfrom |^import |\bimport\(\s*)"([^"]+)"/gm,
  );
  return [...imports].map(([, name]) => name).filter((name) => !/^(\.\.?\/|node:)/.test(name));
}

Deno.test("the scan finds a package in every kind of import, and none in a comment or a message", () => {
  const imports = [
    'import * as z from "x";',
    'import type {\n  A,\n} from "x";',
    'export { a } from "x";',
    'import "x";',
    'const a = await import(\n  "x"\n);',
  ];
  for (const text of imports) assert.deepEqual(packagesIn({ text }), ["x"], text);
  const others = ' * import { a } from "x";\nimport "./x.ts";\nimport "node:fs";\nsay(`mail from "x"`);';
  assert.deepEqual(packagesIn({ text: others }), []);
});

Deno.test("the library and the command need no import map: only core/deps names a package", () => {
  const direct = sources.filter((file) => !isDependency(file)).flatMap((file) =>
    packagesIn(file).map((name) => `${file.path}: import "${name}" through its module in core/deps/`)
  );
  assert.deepEqual(direct, []);
});

Deno.test("each package has one exact version, and deno.lock lists those and no others", () => {
  const mapped = Object.values(json("deno.json").imports).filter((target) => !target.startsWith("./"));
  const named = [...sources.filter(isDependency).flatMap(packagesIn), ...mapped];
  const pinned = [...new Set(named.map((name) => /^npm:.+?@\d+\.\d+\.\d+/.exec(name)?.[0] ?? name))].sort();
  assert.deepEqual(Object.keys(json("deno.lock").specifiers).sort(), pinned);
  assert.equal(
    new Set(pinned.map((name) => name.replace(/@[\d.]+$/, ""))).size,
    pinned.length,
    pinned.join(),
  );
});
