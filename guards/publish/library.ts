import type { ToolCall } from "../../core/clients/lib/event.ts";
import { directGit } from "../../core/git/direct.ts";
import { type Host, libraryHost } from "../../core/lib/host.ts";
import { failure } from "../../core/program/handler.ts";
import type { Decision } from "../../core/verdict.ts";
import { decideAndSpend } from "./decision/mod.ts";
import { machineFacts } from "./decision/machine_facts.ts";
import type { Facts } from "./lib/facts.ts";
import { readOnly } from "./lib/ledger.ts";
import { pageOf } from "./content/lib/page.ts";

/** The facts for a caller outside the sandbox, which runs git itself. */
export function unsandboxedFacts(host: Host, spends: boolean = false): Facts {
  const git = directGit(host, pageOf);
  const facts = machineFacts(host, () => git);
  return spends ? facts : { ...facts, ledger: readOnly(facts.ledger) };
}

/** Where {@link decidePublish} looks, and what it may change. */
export interface PublishOptions {
  /** The variables that locate the config, the ledger and git's own config. Default: this process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Whether to spend the approval that lets a publish pass. Set it if the call will then run. Default: false. */
  readonly spend?: boolean;
}

/**
 * The publish guard's verdict on a call. It reads the owner's config and ledger and runs `git`; any failure
 * is a block.
 *
 * @example
 * ```ts
 * import { decidePublish, readToolCall } from "@gatehouse/gatehouse";
 *
 * const call = readToolCall({ tool_name: "Bash", tool_input: { command: "git push" }, cwd: "/" });
 * const verdict = await decidePublish(call, { env: { HOME: "/home/dana" } });
 * console.assert(verdict.action === "block", "with no config, no publish passes");
 * ```
 */
export async function decidePublish(call: ToolCall, { env, spend }: PublishOptions = {}): Promise<Decision> {
  try {
    const host = { ...libraryHost(env), self: "gatehouse run publish-guard" };
    return await decideAndSpend(call, unsandboxedFacts(host, spend));
  } catch (error) {
    return failure("publish-guard", error);
  }
}
