/** Commands that publish or withdraw a package, an image or a release. */
import { pathFrom } from "../../../shell/word.ts";
import type { Family } from "../../lib/reading.ts";
import { familyOf } from "../../rows/family.ts";
import { Table } from "../../rows/table.ts";
import { isSpared } from "../remote.ts";
import { irreversibleOf } from "../row.ts";
import { IMAGES } from "./images.ts";
import { PACKAGES } from "./packages.ts";
import type { Release } from "./row.ts";
import { STORES } from "./stores.ts";
import { RELEASE_TOOLS } from "./tools.ts";

export const RELEASES: Table<Release> = new Table<Release>(
  "release",
  [...PACKAGES, ...STORES, ...IMAGES, ...RELEASE_TOOLS],
  { variableVerb: "never", unless: "--dry-run", valuedIn: ["folder"] },
);

/** With one of these, the folder's own manifest is not that of the package. */
const OTHER_PACKAGES = "--recursive --workspaces --workspace --manifest-path";

export const FAMILIES: readonly Family[] = [familyOf(RELEASES, () => (match, invocation) => {
  if (isSpared(match, invocation)) return undefined;
  const { form, call } = match;
  const folder = call.value(form.folder);
  const isOther = call.isOn(OTHER_PACKAGES) || call.verb[0]?.text === "workspace" ||
    (form.manifest === "package.json" && call.isOn("-r"));
  return {
    kind: "release",
    ...irreversibleOf(match),
    manifest: isOther ? undefined : form.manifest,
    folder: folder ? pathFrom(invocation.cwd, folder) : invocation.cwd,
  };
})];
