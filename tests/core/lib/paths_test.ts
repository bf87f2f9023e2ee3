import assert from "node:assert/strict";
import { resolve } from "../../../core/lib/paths.ts";

Deno.test("a resolved path has no empty name, dot or trailing slash, and keeps names that only look like those", () => {
  const paths = {
    "out//a": "/top/out/a",
    "./././a": "/top/a",
    "a/.//./b/.": "/top/a/b",
    "//a///b/": "/a/b",
    "/./": "/",
    "a/.././../..": "/",
    "a./.b/.../c": "/top/a./.b/.../c",
    "a\\.\\b//": "/top/a\\.\\b",
  };
  for (const [path, resolved] of Object.entries(paths)) assert.equal(resolve("/top", path), resolved, path);
});
