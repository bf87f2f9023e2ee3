import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { whyNotOffline } from "./clients/offline.ts";
import { type ClientName, MORE_CLIENTS } from "./clients/types.ts";
import { which } from "./clients/which.ts";

/** The folder that scripts/install-test-tools fills. */
export const TOOLS: string = resolve(
  Deno.env.get("GATEHOUSE_TOOLS") || fileURLToPath(new URL("../../.tools", import.meta.url)),
);

/** Where the programs installed from npm are. */
export const NPM_BIN: string = join(TOOLS, "npm/node_modules/.bin");

const MORE_CLIENTS_BIN = join(TOOLS, "clients/node_modules/.bin");

/** The folder that holds a pinned client. */
export const binOf = (name: ClientName): string => MORE_CLIENTS.includes(name) ? MORE_CLIENTS_BIN : NPM_BIN;

export interface Need {
  /** What this machine lacks, or undefined when the need is met. */
  readonly missing: string | undefined;
}

export interface Program extends Need {
  readonly path: string;
}

export function program(name: string): Program {
  const path = which(name);
  return { path: path ?? name, missing: path ? undefined : `${name} on PATH` };
}

function installed(label: string, path: string): Program {
  return { path, missing: existsSync(path) ? undefined : `${label} from scripts/install-test-tools` };
}

export const oldDeno: Program = installed("Deno 1.41", join(TOOLS, "deno-1.41/bin/deno"));

export const eleventy: Program = installed(
  "Eleventy",
  join(TOOLS, "eleventy/node_modules/@11ty/eleventy/cmd.cjs"),
);

export const condaProgram = (name: string, folder: string = name): Program =>
  installed(name, join(TOOLS, folder, "bin", name));

export const hugo: Program = condaProgram("hugo");

export const husky: Program = installed("husky", join(TOOLS, "husky/node_modules/.bin/husky"));

/** The folder of the official MCP SDK's current client and server. */
export const mcpSdk: Program = installed(
  "the MCP SDK",
  join(TOOLS, "mcp-sdk/node_modules/@modelcontextprotocol"),
);

/** A provider's own client library. */
export function vendorLibrary(name: string): Program {
  return installed(name, join(TOOLS, "vendors/node_modules", name));
}

export function npmPackage(name: string): Program {
  return installed(name, join(TOOLS, "npm/node_modules", name));
}

/** Met where `offline()` works. */
export const loopbackOnly: Need = {
  get missing() {
    return whyNotOffline();
  },
};

/** A pinned client, and all that it takes to run it offline. */
export function client(name: ClientName): Program {
  const { path, missing } = installed(name, join(binOf(name), name));
  return { path, missing: missing ?? program("node").missing ?? loopbackOnly.missing };
}

/** Registers a test that is ignored when a need is unmet. In CI it fails instead, so no gap goes unseen. */
export function testNeeding(
  needs: readonly Need[],
  name: string,
  fn: (t: Deno.TestContext) => void | Promise<void>,
): void {
  const missing = [...new Set(needs.flatMap((need) => need.missing ?? []))].join("; ");
  if (!missing) return Deno.test(name, fn);
  Deno.test({
    name: `${name} (needs ${missing})`,
    ignore: !Deno.env.get("CI"),
    fn() {
      throw new Error(`CI must provide ${missing}`);
    },
  });
}
