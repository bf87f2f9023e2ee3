/** Finds the deploys of every tool in the tables beside this file. */
import { PersistentMap } from "../../lib/persistent_map.ts";
import type { Invocation } from "../../shell/types.ts";
import { hasUnknownProgram, literal, pathFrom, programOf, type Word } from "../../shell/word.ts";
import type { Found } from "../lib/act.ts";
import { isLauncher, RUNS } from "../lib/launchers.ts";
import type { Family } from "../lib/reading.ts";
import { isOpen, ToolCall } from "../lib/tool_call.ts";
import { COPY_TOOLS } from "./copy_tools.ts";
import { GENERATOR_TOOLS } from "./generator_tools.ts";
import { HOSTING_TOOLS } from "./hosting_tools.ts";
import { PAGES_TOOLS } from "./pages_tools.ts";
import { PLATFORM_TOOLS } from "./platform_tools.ts";
import { type LiveWay, liveWay, type Tool, verbsIn } from "./tool.ts";

const TOOLS: readonly Tool[] = [
  ...HOSTING_TOOLS,
  ...PLATFORM_TOOLS,
  ...PAGES_TOOLS,
  ...GENERATOR_TOOLS,
  ...COPY_TOOLS,
];
const PROGRAMS = new Set(TOOLS.flatMap(({ programs }) => programs.split(" ")));

const INSTALLS = /^(install|i|add|remove|rm|uninstall|reinstall|upgrade|update|info|show|search)$/;

interface Match extends LiveWay {
  readonly tool: Tool;
  readonly call: ToolCall;
}

function findDeploy(invocation: Invocation): Match | undefined {
  const program = programOf(invocation.words[0]).toLowerCase();
  // `$VERCEL` is that tool, for all that can be told.
  const names = hasUnknownProgram(invocation)
    ? program.replace(/_(bin|cmd|cli|path)\b/, "").split(/:-|[^\w-]/)
    : [program.split("@")[0]];
  const name = names.find((one) => PROGRAMS.has(one));
  if (name === undefined) return undefined;
  for (const tool of TOOLS.filter(({ programs }) => programs.split(" ").includes(name))) {
    const call = new ToolCall(invocation, tool);
    const live = liveWay(tool, call);
    if (live) return { ...live, tool, call };
  }
}

function deployOf({ tool, call, way, rest }: Match): Found {
  const named = (options?: string): Word[] => options ? call.values(options) : [];
  const { cwd } = call.invocation;
  const chdir = named(tool.chdir).at(-1);
  const dir = chdir ? pathFrom(cwd, chdir) : cwd;
  const from = (paths: readonly Word[]): Word[] =>
    paths.map((path) => isOpen(path) ? dir : pathFrom(dir, path));
  return {
    kind: "deploy",
    folder: dir,
    service: tool.service,
    isRemote: way.isRemote,
    copies: tool.copies,
    mayPush: tool.pushes,
    secret: tool.secret,
    files: from([...named(tool.output).slice(-1), ...way.paths?.(rest, call) ?? []]),
    configs: from(named(tool.config)),
  };
}

function mentionOf({ programs, mention, ways }: Tool): string {
  const verbs = ways.flatMap(({ verbs }) => verbsIn(verbs)).filter(({ length }) => length > 2);
  const signs = [
    ...verbs.map((verb) => `\\s${verb.replaceAll(" ", "\\s+")}\\b`),
    ...mention ? [mention] : [],
  ];
  return `\\b(${programs.replaceAll(" ", "|")})(?=[\\s@])[^\\n]{0,200}(${signs.join("|")})`;
}

let mention: RegExp | undefined;

export const deploys: Family = {
  kind: "deploy",
  programs: [...PROGRAMS],
  get mention(): RegExp {
    return mention ??= new RegExp(TOOLS.map(mentionOf).join("|"));
  },
  runsAsArguments(words, before): boolean {
    if (before.some(({ text }) => INSTALLS.test(text)) && !before.some(({ text }) => RUNS.test(text))) {
      return false;
    }
    const found = findDeploy({ words, cwd: literal("/"), env: new PersistentMap(), writes: [], via: [] });
    if (found === undefined) return false;
    // With no verb, a bare name shows no deploy, as in `mkdir surge`. Nor does a value, as in `--base gh-pages -d`.
    const isValue = /^-(?!c$)/.test(before.at(-1)!.text) && !isLauncher(before[0]);
    const isPlain = found.verb
      ? found.call.names(found.verb)
      : found.tool.copies || (found.call.options.length > 0 && !isValue);
    return isPlain || RUNS.test(before.at(-1)!.text);
  },
  reader: (reading) => (invocation) => {
    const match = findDeploy(invocation);
    if (match) reading.add(invocation, deployOf(match));
  },
};
