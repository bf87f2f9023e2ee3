/** What an install guard says when it blocks. */
import { quoted } from "../../../core/lib/text.ts";
import { block, type Objection, type Verdict } from "../../../core/verdict.ts";

export function denial(path: string, { why, next }: Omit<Objection, "what">): Verdict {
  return block([], { what: `a change to ${quoted(path, 400)}`, why, next, cause: "installed_copy" });
}

export function installedCopy(path: string, source?: string): Verdict {
  return denial(path, {
    why:
      "That is an installed copy, or holds one. The next install overwrites it, and its source never learns of the change.",
    next: source
      ? `change the source and install again. Its .source.json says: ${source}.`
      : "change its source and install again. Ask the owner if you cannot find that.",
  });
}

/** What both install guards declare of their blocks and questions. */
export const INSTALL_RULES = {
  rules: ["instructions", "new-skill"],
  causes: {
    installed_copy: "it would change an installed copy",
    new_skill: "it would make a skill that nothing installed",
    instructions: "it would change a skill or instructions",
  },
};
