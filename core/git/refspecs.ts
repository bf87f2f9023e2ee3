/** Which refs a push sends, worked out from its arguments and config as git does it. */
import type { Git } from "./git.ts";
import type { Repository } from "./reader/protocol.ts";
import { type Config, valueOf, valuesOf } from "./remotes.ts";

export interface Checkout {
  readonly repo: Repository;
  readonly config: Config;
}

type Unnamed = { readonly kind: "push_default"; readonly detail: string } | {
  readonly kind: "detached_head";
};

/** Names the loss of a ref alike in every guard's question. */
export const lossKey = ({ commonDir }: Repository, ref: string): string =>
  `${commonDir} ${ref.replace(/^refs\/(heads|tags)\//, "")}`;

export const isOn = (config: Config, key: string): boolean =>
  !/^(false|no|off|0)$/i.test(valueOf(config, key) ?? "no");

export const branchName = (ref: string): string => ref.replace(/^(refs\/)?heads\//, "");

export const followsUpstream = (config: Config): boolean =>
  /^(upstream|tracking)$/.test(valueOf(config, "push.default") ?? "");

function upstreamOf(branch: string, config: Config): string | undefined {
  return followsUpstream(config) ? valueOf(config, `branch.${branch}.merge`) : undefined;
}

/** The refspecs that git uses when none is given, or why they are not one branch. */
export function impliedRefspecs({ repo: { branch }, config }: Checkout, remote: string): string[] | Unnamed {
  const configured = valuesOf(config, `remote.${remote}.push`);
  const mode = valueOf(config, "push.default") ?? "simple";
  if (configured.length > 0) return configured;
  if (mode === "matching" || mode === "nothing") return { kind: "push_default", detail: mode };
  if (branch === undefined) return { kind: "detached_head" };
  return [`HEAD:${upstreamOf(branch, config) ?? branch}`];
}

/** The options that push every ref of a kind. */
export const WHOLE_KINDS: Readonly<Record<string, string>> = {
  "--all": "refs/heads/",
  "--branches": "refs/heads/",
  "--tags": "refs/tags/",
};

/** The refs that such options add, as they are now. */
export async function refspecsOfKinds(
  options: readonly string[],
  { repo: { gitDir } }: Checkout,
  git: Pick<Git, "ask">,
): Promise<string[]> {
  const { names } = await git.ask("refs", { gitDir });
  return names.filter((ref) => options.some((option) => ref.startsWith(WHOLE_KINDS[option])))
    .map((ref) => `${ref}:${ref}`);
}

/** A branch that is named with no destination takes one, and a `+`, from the config. */
export function configuredRefspec(refspec: string, remote: string, config: Config): string {
  const [, force, name] = /^(\+?)([^:]*)$/.exec(refspec) ?? [];
  if (name === undefined || /^(HEAD|@)$/.test(name)) return refspec;
  const ref = `refs/heads/${branchName(name)}`;
  for (const rule of valuesOf(config, `remote.${remote}.push`)) {
    const [source, destination] = rule.replace(/^\+/, "").split(":");
    const [start, end] = source.split("*");
    const matches = end === undefined ? source === ref : ref.startsWith(start) && ref.endsWith(end);
    if (!matches || destination === undefined) continue;
    const stem = ref.slice(start.length, ref.length - (end?.length ?? 0));
    return `${rule.startsWith("+") ? "+" : force}${name}:${destination.replace("*", () => stem)}`;
  }
  const upstream = upstreamOf(branchName(name), config);
  return upstream ? `${force}${name}:${upstream}` : refspec;
}
