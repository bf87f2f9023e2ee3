import { shellLine } from "../../../core/lib/quote.ts";
import { counted, printable, quoted } from "../../../core/lib/text.ts";
import type { Objection } from "../../../core/verdict.ts";
import type { DateReport } from "./mod.ts";

const listed = (lines: readonly string[]): string =>
  lines.map((line) => `\n  ${printable(line, 400)}`).join("");

/** Why the content may not go live whatever anyone approves, with every file concerned. */
export function dateObjection(
  report: DateReport,
  root: string,
  remote: string,
  principal: string,
): Omit<Objection, "what"> | undefined {
  const { unreadable, future, redated, base, baseUnknown } = report;
  const faults = [
    unreadable.length > 0 && {
      why: `The date of ${counted(unreadable.length, "post")} cannot be read:${
        listed(unreadable.map(({ path, cause }) => `${path}: ${cause}`))
      }`,
      next: "correct the front matter",
    },
    future.length > 0 && {
      why: `${counted(future.length, "post")} would go live before the date on it:${
        listed(future.map(({ path, date }) => `${path}: ${date}`))
      }`,
      next: "wait for that date, or correct it, or take the post out",
    },
    redated.length > 0 && {
      why: `The date of ${counted(redated.length, "post")} that is published on ${
        quoted(base ?? remote)
      } would change:${
        listed(redated.map(({ path, from, was, now }) =>
          `${path}${from === path ? "" : ` (was ${from})`}: ${was} becomes ${now ?? "no date"}`
        ))
      }`,
      next: `put the published date back (if it must change, ${principal} publishes by hand)`,
    },
    baseUnknown && {
      why: "The branch that is published cannot be told, so its dates cannot be compared.",
      next: `run \`${printable(shellLine(["git", "-C", root, "remote", "set-head", remote, "--auto"]))}\``,
    },
  ].filter((fault) => fault !== false);
  if (faults.length === 0) return undefined;
  return {
    why: faults.map(({ why }) => why).join("\n"),
    next: `${
      faults.map(({ next }) => next).join("; ")
    }. Commit any change, then try again. No approval waives this, so do not ask ${principal} for one yet.`,
  };
}
