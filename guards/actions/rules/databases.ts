import { ofKind } from "../../../core/acts/lib/act.ts";
import { isTemporary } from "../../../core/acts/lib/scratch.ts";
import type { Rule } from "../lib/finding.ts";
import { asStated } from "../lib/stated.ts";
import { Unsaved } from "./work/unsaved.ts";

/** A database that is a file in a temporary folder is scratch, as that file would be to `rm`. */
export const databases: Rule = (acts, facts) =>
  asStated(
    ofKind(acts, "erase").filter(({ file, command }) =>
      !file || !(command?.host === undefined ? new Unsaved(facts).isTemporary(file) : isTemporary(file, []))
    ),
  );
