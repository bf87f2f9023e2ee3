/** Finds the deploys of every tool in the tables beside this file. They are gated only in a configured site. */
import { dirname } from "../../lib/paths.ts";
import { PersistentMap } from "../../lib/persistent_map.ts";
import type { Invocation } from "../../shell/types.ts";
import { literal, pathFrom, programOf, type Word } from "../../shell/word.ts";
import { hasUnknownProgram } from "../../../guards/publish/lib/invocation.ts";
import { siteHolding } from "../../../guards/publish/lib/sites.ts";
import type { Deployer, Reading, Target } from "../../../guards/publish/deployers/lib/deployer.ts";
import {
  knownPart,
  liveTarget,
  publishOf,
  type SiteDeploy,
  sitesAt,
  UNSETTLED,
} from "../../../guards/publish/deployers/lib/site_deploy.ts";
import { isOpen, ToolCall } from "../lib/tool_call.ts";
import { isLauncher, Launchers, RUNS } from "../../../guards/publish/deployers/lib/typed.ts";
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

/** Each path costs a few runs of git, so of more than this only the folders are looked up. */
const MAX_PATHS = 8;
const INSTALLS = /^(install|i|add|remove|rm|uninstall|reinstall|upgrade|update|info|show|search)$/;

interface Found extends LiveWay {
  readonly tool: Tool;
  readonly call: ToolCall;
}

function findDeploy(invocation: Invocation): Found | undefined {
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

/** Where a deploy runs, and the paths that it names. */
interface Places {
  readonly dir: Word;
  readonly files: readonly Word[];
  readonly configs: readonly Word[];
}

function placesOf({ tool, call, way, rest }: Found): Places {
  const named = (options?: string): Word[] => options ? call.values(options) : [];
  const { cwd } = call.invocation;
  const chdir = named(tool.chdir).at(-1);
  const dir = chdir ? pathFrom(cwd, chdir) : cwd;
  const from = (paths: readonly Word[]): Word[] =>
    paths.map((path) => isOpen(path) ? dir : pathFrom(dir, path));
  return {
    dir,
    files: from([...named(tool.output).slice(-1), ...way.paths?.(rest, call) ?? []]),
    configs: from(named(tool.config)),
  };
}

/** Undefined if it deploys no site. */
async function targetOf(
  deploy: SiteDeploy,
  { copies }: Tool,
  { dir, files, configs }: Places,
  { facts, history, cwd }: Reading,
): Promise<Target | undefined> {
  const named = [...files, ...configs].map(knownPart);
  const paths = new Set(named.length > MAX_PATHS ? named.map(dirname) : named);
  const doubt = history.doubtAbout(dir);
  if (!copies || doubt) paths.add(knownPart(dir));
  // People copy files everywhere, so an unknown folder matters only in a line that starts in a site.
  if (doubt && (!copies || deploy.invocation.via.length > 0 || (await sitesAt(cwd, facts)).length > 0)) {
    return { doubt };
  }
  const found = (await Promise.all([...paths].map((path) => sitesAt(path, facts)))).flatMap((at) =>
    at.slice(0, 1)
  );
  if (found.some(({ repo }) => repo.root !== found[0].repo.root)) {
    return { doubt: "it names the files of more than one checkout of a site" };
  }
  if (found.length > 0) return liveTarget(deploy, found[0], facts);
  for (const path of paths) {
    if (await siteHolding(path, facts)) return { doubt: "its site is not a git checkout" };
  }
}

async function report(found: Found, launchers: Launchers, reading: Reading): Promise<undefined> {
  const { tool, way, call: { invocation } } = found;
  const places = placesOf(found);
  const folders = new Set(places.files.map(knownPart));
  const deploy: SiteDeploy = {
    invocation,
    typed: launchers.typed(invocation, tool.secret),
    title: `${tool.copies ? "an upload" : "a deploy"}, to ${tool.service}, of`,
    service: tool.service,
    folder: folders.size > 1 ? knownPart(places.dir) : [...folders][0],
    isRemote: way.isRemote,
    mayPush: tool.pushes,
  };
  const target = reading.isPrecise ? await targetOf(deploy, tool, places, reading) : UNSETTLED;
  if (target) reading.publishes.push(publishOf(deploy, target));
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

export const hosts: Deployer = {
  programs: [...PROGRAMS],
  isSiteOnly: true,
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
  reader(reading) {
    const launchers = new Launchers();
    return (invocation) => {
      const found = findDeploy(invocation);
      if (found) return report(found, launchers, reading);
      launchers.note(invocation);
    };
  },
};
