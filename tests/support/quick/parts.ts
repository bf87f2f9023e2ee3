/**
 * Deno loads and compiles the source again for each test file, which takes longer than most quick tests do. So
 * `test:quick` runs them in a few parts, each of which loads it once. The task names no tools folder, so a test
 * that builds a program or starts a client fails.
 */
import { readdirSync } from "node:fs";

const TESTS = new URL("../../", import.meta.url);

/** A file belongs to the first part that matches its path. Keep them near one size, since all run at once. */
const PARTS = {
  approval: /^guards\/publish\/(approval|backstop)\//,
  publish: /^guards\/publish\//,
  guards: /^guards\//,
  core: /^core\//,
  screening: /^screening\//,
  others: /^/,
};

// No test loses power, and waiting for the disk would be a quarter of screening's time.
Object.assign(Deno.FsFile.prototype, { syncSync() {}, syncDataSync() {} });

export async function loadPart(name) {
  const files = readdirSync(TESTS, { recursive: true }).filter((path) => /(?<!_e2e)_test\.ts$/.test(path));
  for (const path of files.sort()) {
    const part = Object.keys(PARTS).find((key) => PARTS[key].test(path));
    if (part === name) await import(new URL(path, TESTS).href);
  }
}
