import assert from "node:assert/strict";
import { dirname } from "node:path";
import { CLIENTS } from "../../core/clients/mod.ts";
import { treeFiles } from "./files.ts";
import { fileCycles, folderCycles, importsIn } from "./imports.ts";

const MIDDLE = ["guards", "hooks", "screening"];
const MAY_IMPORT = {
  core: [],
  cli: [...MIDDLE, "core"],
  ...Object.fromEntries(MIDDLE.map((name) => [name, ["core"]])),
};

const layerOf = (path) => path.split("/")[0];
const files = treeFiles();
const sources = files.filter(({ path }) =>
  path === "mod.ts" || (layerOf(path) in MAY_IMPORT && path.endsWith(".ts"))
);
const planted = (texts) => Object.entries(texts).map(([path, text]) => ({ path, text }));

Deno.test("imports point one way: cli, then guards, hooks and screening, then core", () => {
  const imports = importsIn(sources.filter(({ path }) => path !== "mod.ts"));
  assert.ok(imports.length > 500);
  const upward = imports.filter(({ from, to }) =>
    ![layerOf(from), ...MAY_IMPORT[layerOf(from)]].includes(layerOf(to))
  );
  assert.deepEqual(upward, []);
});

Deno.test("no files import each other", () => {
  assert.deepEqual(fileCycles(sources), []);
});

Deno.test("no folders import each other at any depth, a folder's top and its sub-folders included", () => {
  assert.deepEqual(folderCycles(sources), []);
});

Deno.test("the checker finds a cycle of files through every kind of import", () => {
  for (
    const back of [
      'import { a } from "./a.ts";',
      'import type {\n  A,\n} from "./a.ts";',
      'export * from "./a.ts";',
      'import "./a.ts";',
      'await import(\n  "../x/a.ts"\n);',
    ]
  ) {
    const tree = planted({ "x/a.ts": 'import "./b.ts";', "x/b.ts": 'import "./c.ts";', "x/c.ts": back });
    assert.deepEqual(fileCycles(tree), ["x/a.ts > x/b.ts > x/c.ts"], back);
    assert.deepEqual([fileCycles(tree.slice(1)), folderCycles(tree)], [[], []]);
  }
});

Deno.test("the checker finds a cycle of folders where the files have none", () => {
  const trees = {
    "x/y/* > x/y/sub": { "x/y/a.ts": 'import "./sub/a.ts";', "x/y/sub/deep/b.ts": 'import "../../b.ts";' },
    "x/p > x/q > x/r": {
      "x/p/a.ts": 'import "../q/a.ts";',
      "x/q/b.ts": 'import "../r/deep/a.ts";',
      "x/r/b.ts": 'import "../p/b.ts";',
    },
  };
  for (const [cycle, texts] of Object.entries(trees)) {
    const tree = planted(texts);
    assert.deepEqual(folderCycles(tree).map((found) => found.replace(/ \(.*?\)/g, "")), [cycle]);
    assert.deepEqual([fileCycles(tree), folderCycles(tree.slice(1))], [[], []]);
  }
});

Deno.test("each folder of tests mirrors a folder of the source", () => {
  const folders = new Set(
    files.filter(({ path }) => layerOf(path) === "tests").map(({ path }) => dirname(path)),
  );
  const mirrors = [...folders].filter((folder) =>
    !/^tests\/(support|fixtures|bench|repo)(\/|$)/.test(folder)
  );
  assert.ok(mirrors.length > 10);
  const hasSource = (folder) => sources.some(({ path }) => `tests/${path}`.startsWith(`${folder}/`));
  assert.deepEqual(mirrors.filter((folder) => !hasSource(folder)), []);
});

/** The clients that a line names, as a word or as part of an identifier. */
function clientsIn(line) {
  const words = line.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z]+/);
  return CLIENTS.map(({ name }) => name).filter((name) => words.includes(name));
}

Deno.test("the scan finds a client's name in a comment, a path or an identifier, and not inside another word", () => {
  for (const line of ["// As Codex does.", '"~/.codex/x"', "CODEX_HOME", "checkCodexTrust()"]) {
    assert.deepEqual(clientsIn(line), ["codex"], line);
  }
  assert.deepEqual(clientsIn("amused"), []);
});

/** Where a client's name means something else: a family of models, and a place in an MCP list. */
const NAMESAKES = { qwen: "screening/providers/", cursor: "screening/mcp/" };

Deno.test("no source outside core/clients names a client", () => {
  const named = sources.filter(({ path }) => !path.startsWith("core/clients/")).flatMap(({ path, text }) =>
    [path, ...text.split("\n")].flatMap((line, at) =>
      clientsIn(line).filter((name) => !(name in NAMESAKES && path.startsWith(NAMESAKES[name]))).map((name) =>
        `${path}:${at} ${name}`
      )
    )
  );
  assert.deepEqual(named, []);
});
