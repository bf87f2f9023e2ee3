import { hasOption, splitArguments } from "../../../core/shell/options.ts";
import type { Word } from "../../../core/shell/word.ts";

/** A wrangler command that changes something live. */
export interface WranglerCall {
  readonly kind: "pages" | "worker";
  /** The folder that a Pages deploy uploads, if it is named. */
  readonly output?: Word;
  /** What keeps a Pages deploy from being one that an approval can cover. */
  readonly oddity?: string;
  /** The arguments of the same deploy in a plain form, if it has one. */
  readonly plainArgs?: readonly Word[];
}

const VALUED =
  "--cwd --config -c --env -e --env-file --project-name --branch --commit-hash --commit-message --name --command --file";
const ODD_OPTIONS = ["--cwd", "--config", "-c", "--dry-run"];

export function readWranglerCall(args: readonly Word[]): WranglerCall | undefined {
  const parsed = splitArguments(args, { valued: VALUED, anywhere: true });
  const path = parsed.operands.map(({ text }) => text).join(" ") + " ";
  const isOn = (flag: string): boolean =>
    parsed.options.some(([name, value]) => name === flag && value?.text !== "false");
  if (isOn("--help") || hasOption(parsed, "-h")) return undefined;
  const verb = /^pages (deploy|publish|deployment create) /.exec(path)?.[1];
  if (verb === undefined) {
    const deploys = /^(deploy|publish) /.test(path)
      ? !isOn("--dry-run")
      : /^(versions|triggers) deploy /.test(path);
    return deploys || (path.startsWith("d1 execute ") && isOn("--remote")) ? { kind: "worker" } : undefined;
  }
  const verbWords = parsed.operands.slice(0, 1 + verb.split(" ").length);
  const option = ODD_OPTIONS.find((name) => hasOption(parsed, name));
  return {
    kind: "pages",
    output: parsed.operands[verbWords.length],
    oddity: verb !== "deploy"
      ? `the alias "pages ${verb}"`
      : option ?? args.find(({ text }) => text === "--")?.text,
    plainArgs: option ? undefined : args.filter((word) => !verbWords.includes(word) && word.text !== "--"),
  };
}
