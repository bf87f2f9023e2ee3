import { shellLine } from "../../../core/lib/quote.ts";
import { counted, printable, quoted } from "../../../core/lib/text.ts";
import type { Objection } from "../../../core/verdict.ts";
import type { DateReport } from "./mod.ts";
import type { Redating } from "./redating.ts";

/** "2 posts", what is wrong with them, and a line for each. */
function listed(lines: readonly string[], fault: string): string {
  const details = lines.map((line) => `\n  ${printable(line, 400)}`).join("");
  return `${counted(lines.length, "post")} ${fault}:${details}`;
}

const changeOf = ({ path, from, was, now }: Redating): string =>
  `${path}${from === path ? "" : ` (was ${from})`}: ${was} becomes ${now ?? "no date"}`;

const EMPTY_TREES: Record<number, string> = {
  40: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  64: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};

/** A diff fetches all that it reads in one request, and changes neither the checkout nor what is sparse in it. */
function fetchCommand(root: string, unfetched: NonNullable<DateReport["unfetched"]>): string {
  const endings = unfetched.flatMap(({ paths }) =>
    paths.map((path) => `*${/\.\w+$|[\w-]*$/.exec(path)![0]}`)
  );
  // Behind a config that is missing there are posts, which would otherwise take a second round.
  const kinds = [...new Set(["*.md", "*.mdx", ...endings])];
  return unfetched.map(({ commit }) =>
    shellLine(["git", "-C", root, "diff", "--shortstat", EMPTY_TREES[commit.length], commit, "--", ...kinds])
  ).join(" && ");
}

/** Why the content may not go live whatever anyone approves, with every file concerned. */
export function dateObjection(
  report: DateReport,
  root: string,
  remote: string,
  principal: string,
): Omit<Objection, "what"> | undefined {
  if (report.unfetched?.length) {
    const paths = [...new Set(report.unfetched.flatMap(({ paths }) => paths))];
    return {
      why: `Dates cannot be checked, because this partial clone has not fetched ${
        counted(paths.length, "file")
      }, such as ${quoted(paths[0])}.`,
      next: `fetch them with this, then try again:\n  ${printable(fetchCommand(root, report.unfetched))}`,
    };
  }
  if (report.missedPost) {
    return {
      why: `Dates cannot be checked, because content_roots finds no post, and misses ${
        quoted(report.missedPost)
      }.`,
      next: `ask ${principal} to correct content_roots or content_layout in the publish guard's config, ` +
        `or to set "has_posts": false there if the site has none.`,
    };
  }
  const unreadable = report.unreadable.map(({ path, cause }) => `${path}: ${cause}`);
  const future = report.future.map(({ path, date }) => `${path}: ${date}`);
  const [redated, base] = [report.redated.map(changeOf), quoted(report.base ?? remote)];
  const faults = [
    unreadable.length > 0 && {
      why: `The date of ${listed(unreadable, "cannot be read")}`,
      next: "correct the front matter",
    },
    future.length > 0 && {
      why: listed(future, "would go live before the date on it"),
      next: `wait for that date, or correct it, or take the post out (${
        report.future.some(({ isForced }) => isForced)
          ? "or build without the flags that put drafts and future posts online"
          : `if this site holds posts back until their date, ${principal} can set "schedules_posts": true for it ` +
            `under "sites" in the publish guard's config`
      })`,
    },
    redated.length > 0 && {
      why: `The date of ${listed(redated, `published on ${base} would change`)}`,
      next: `put the published date back (if it must change, ${principal} publishes by hand)`,
    },
    report.baseUnknown && {
      why: "The branch that is published cannot be told, so its dates cannot be compared.",
      next: `run \`${printable(shellLine(["git", "-C", root, "remote", "set-head", remote, "--auto"]))}\``,
    },
  ].filter((fault) => fault !== false);
  if (faults.length === 0) return undefined;
  const [why, mends] = [faults.map(({ why }) => why).join("\n"), faults.map(({ next }) => next).join("; ")];
  const waiver = `No approval waives this, so do not ask ${principal} for one yet.`;
  return { why, next: `${mends}. Commit any change, then try again. ${waiver}` };
}
