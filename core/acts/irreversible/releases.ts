/** Commands that publish or withdraw a package, an image or a release. */
import type { Family } from "../lib/reading.ts";
import { Table } from "../rows/table.ts";
import { type IrreversibleRow, type Says, statedBy } from "./row.ts";

const LOOPBACK = /^(\w+:\/\/)?(localhost|127(\.\d+){3}|\[::1\])([:/]|$)/i;

const ROWS: readonly IrreversibleRow[] = [{
  programs: "npm pnpm",
  valued: "--registry --tag --access --otp -w --workspace",
  unless: ["--dry-run", { "--registry $NPM_CONFIG_REGISTRY $npm_config_registry": LOOPBACK }],
  shows: { Package: "<1>", Tag: "--tag", Registry: "--registry" },
  forms: [
    { verbs: "publish", does: "publish a package", safer: "check the package with --dry-run" },
    { verbs: "unpublish", does: "withdraw a package" },
  ],
  matches: ["npm publish", "npm unpublish app@1.0.0 --force"],
  passes: ["npm publish --dry-run", "npm publish --registry http://localhost:4873", "npm help unpublish"],
}];

export const RELEASES: Table<Says> = new Table<Says>("release", ROWS, { variableVerb: "never" });
export const FAMILIES: readonly Family[] = [statedBy(RELEASES)];
