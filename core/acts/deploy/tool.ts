/** What a table says of one tool, and which of its commands go live. */
import type { Word } from "../../shell/word.ts";
import type { Operand, ToolCall, ToolGrammar } from "../lib/tool_call.ts";

/** One way in which a tool goes live. */
export interface Way {
  /** Separated by commas. Without any, the tool needs no verb. */
  readonly verbs?: string;
  /** Longer or other verbs that do not go live, separated by commas. */
  readonly except?: string;
  /** Given the operands after the verb. Default: always. */
  when?(call: ToolCall, rest: readonly Operand[]): boolean;
  /** The flags with which it does not go live. */
  readonly unless?: string;
  /** The operands that are paths to the project or its files. */
  paths?(rest: readonly Operand[], call: ToolCall): readonly Word[];
  /** Whether what goes live is already at the host. */
  readonly isRemote?: boolean;
}

export interface Tool extends ToolGrammar {
  /** Its programs and packages, separated by spaces. */
  readonly programs: string;
  readonly service: string;
  /** The options that change its directory. */
  readonly chdir?: string;
  /** The options that name the folder that it uploads. */
  readonly output?: string;
  /** The options that name the project's config file. */
  readonly config?: string;
  /** The options that may hold a secret, beyond those whose names say so. */
  readonly secret?: string;
  /** A tool that copies any files counts by its sources alone, wherever it runs. */
  readonly copies?: boolean;
  /** Whether it may push what it builds from the site's repository, which the backstop must then allow. */
  readonly pushes?: boolean;
  /** For text that cannot be read: what follows its name in a deploy, if its verbs do not tell. */
  readonly mention?: string;
  readonly ways: readonly Way[];
}

export interface LiveWay {
  readonly way: Way;
  readonly verb: string;
  readonly rest: readonly Operand[];
}

export const verbsIn = (list: string = ""): string[] => list.split(/,\s*/);

export function liveWay({ ways }: Tool, call: ToolCall): LiveWay | undefined {
  if (call.asksForHelp) return undefined;
  for (const way of ways) {
    if (way.unless && call.isOn(way.unless)) continue;
    if (way.except && verbsIn(way.except).some((verb) => call.surelyRuns(verb))) continue;
    for (const verb of verbsIn(way.verbs)) {
      const rest = call.after(verb);
      if (rest && (way.when?.(call, rest) ?? true)) return { way, verb, rest };
    }
  }
}
