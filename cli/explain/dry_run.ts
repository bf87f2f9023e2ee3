/** Puts calls to a program as the dispatcher would, but in this process, and with nothing spent or written. */
import { type Act, ofKind } from "../../core/acts/lib/act.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import type { HookEvent, ToolCall } from "../../core/clients/lib/event.ts";
import { isKind } from "../../core/clients/tools.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Program, Subscription } from "../../core/program/declaration.ts";
import type { Caller, Handler } from "../../core/program/handler.ts";
import { isConcerned } from "../../core/runner/concerns.ts";
import type { Verdict } from "../../core/verdict.ts";
import { mayBeListed } from "../../guards/actions/concerns.ts";
import { PROJECT_FILE, projectRoots } from "../../guards/actions/lib/project_files.ts";
import { readManifest } from "../build/manifest.ts";
import { linksOf } from "../build/plan.ts";
import { installDir } from "../lib/machine.ts";
import { runCommand } from "../lib/self.ts";

/** The machine as a program sees it where it is installed, or would be. */
export function hostOf(program: Program, host: Host): Host {
  const installed = readManifest(installDir(host)).programs[program.name];
  const stamp = installed?.stamp ?? { self: runCommand(program), links: linksOf(program, host) };
  // Deno's own check would answer for this unsandboxed process, so the installed program's grants are listed.
  const readable =
    installed?.flags.flatMap((flag) => /^--allow-read=(.*)/s.exec(flag)?.[1].split(",") ?? []) ?? ["/"];
  return { ...host, ...stamp, env: host.env, executables: host.executables, readable };
}

export const isGuard = ({ entry, config }: Program): boolean =>
  entry.startsWith("guards/") && config !== undefined;

export class DryRun {
  readonly #entries = new Map<Client, Subscription[]>();
  readonly #roots = new Map<string, string[]>();
  readonly #own: Host;
  #handler?: ReturnType<NonNullable<Program["handler"]>>;

  constructor(readonly program: Program, private readonly host: Host) {
    this.#own = hostOf(program, host);
  }

  #entryFor(call: ToolCall, client: Client): Subscription | undefined {
    if (!this.#entries.has(client)) {
      this.#entries.set(client, this.program.subscriptions?.(this.host, client) ?? []);
    }
    return this.#entries.get(client)!.find(({ event, tools }) =>
      event === "pre_tool" && (tools?.some((one) => isKind(call, one)) ?? true)
    );
  }

  /** Most calls act in the same few folders, so the disk is asked about those once. */
  #projectRoots(acts: readonly Act[]): string[] {
    const edited = ofKind(acts, "write").flatMap(({ targets }) => targets.map(({ path }) => path))
      .filter(({ text }) => text.endsWith(PROJECT_FILE));
    const key = [...new Set([...acts.map(({ folder }) => folder), ...edited].map(({ text }) => text))].join(
      "\0",
    );
    if (!this.#roots.has(key)) this.#roots.set(key, projectRoots(acts, this.#own));
    return this.#roots.get(key)!;
  }

  /** Whether the dispatcher would start it. */
  isConcerned(call: ToolCall, client: Client, acts: readonly Act[]): boolean {
    const [entry, host] = [this.#entryFor(call, client), this.#own];
    const rules = entry?.concerns?.rules;
    return !!entry && (isConcerned(entry.concerns, call, acts, host) ||
      (!!rules && mayBeListed(acts, rules, this.#projectRoots(acts), host)));
  }

  /** Undefined if it takes no such call, or is turned off. It answers for a failure to read the `acts`. */
  async decide(
    event: HookEvent,
    { client, past }: Pick<Caller, "client" | "past">,
    acts?: readonly Act[] | Promise<readonly Act[]>,
  ): Promise<Verdict | undefined> {
    const entry = this.#entryFor(event.call!, client);
    const handler: Handler | undefined = entry && await (this.#handler ??= this.program.handler?.(this.#own));
    const caller = { client, past, host: this.#own, flags: entry?.args ?? [], isDryRun: true };
    try {
      return await handler?.decide(event, { ...caller, acts: await acts });
    } catch (error) {
      return handler!.onError(error, event, caller);
    }
  }
}
