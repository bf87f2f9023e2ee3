/** Which refs a push sends, worked out from its arguments and config as git does it. */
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

/** Stands for all of a remote's refs, which a mirror may overwrite or delete. */
export const EVERY_REF = "refs/*";

export const isMirror = (flags: readonly string[], remote: string, config: Config): boolean =>
  flags.some((flag) => flag.startsWith("--m")) || isOn(config, `remote.${remote}.mirror`);

export function followsTags(flags: readonly string[], config: Config): boolean {
  const flag = flags.findLast((flag) => flag.endsWith("follow-tags"));
  return flag ? flag === "--follow-tags" : isOn(config, "push.followtags");
}

/** A push's refspecs, with each `tag NAME` as the one that it is short for. */
export const spelledOut = (texts: readonly string[]): string[] =>
  texts.flatMap((text, at) => texts[at - 1] === "tag" ? `refs/tags/${text}` : text === "tag" ? [] : text);

/** The ref that a refspec sends another to, if its source fits. Each side may have a `*`. */
export function mappedRef(ref: string, source: string, destination: string): string | undefined {
  const [start, end] = source.split("*");
  const fits = end === undefined
    ? source === ref
    : ref.startsWith(start) && ref.slice(start.length).endsWith(end);
  const stem = ref.slice(start.length, ref.length - (end?.length ?? 0));
  return fits ? destination.replace("*", () => stem) : undefined;
}

/** A branch that is named with no destination takes one, and a `+`, from the config. */
export function configuredRefspec(refspec: string, remote: string, config: Config): string {
  const [, force, name] = /^(\+?)([^:]*)$/.exec(refspec) ?? [];
  if (name === undefined || /^(HEAD|@)$/.test(name)) return refspec;
  const ref = `refs/heads/${branchName(name)}`;
  for (const rule of valuesOf(config, `remote.${remote}.push`)) {
    const [source, destination] = rule.replace(/^\+/, "").split(":");
    const mapped = destination && mappedRef(ref, source, destination);
    if (mapped) return `${rule.startsWith("+") ? "+" : force}${name}:${mapped}`;
  }
  const upstream = upstreamOf(branchName(name), config);
  return upstream ? `${force}${name}:${upstream}` : refspec;
}
