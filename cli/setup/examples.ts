/** Calls that a new install would stop, on the owner's own things. They are judged, and never run. */
import type { Group } from "../../core/acts/lib/groups.ts";
import type { Host } from "../../core/lib/host.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { tryRead } from "../../core/lib/real_paths.ts";
import type { Control, Program } from "../../core/program/declaration.ts";
import { loadRoutingConfig } from "../../guards/account_routing/config.ts";
import { accountRoutingGuard } from "../../guards/account_routing/program.ts";
import { ownersPolicy } from "../../guards/actions/config/load.ts";
import { actionGuard } from "../../guards/actions/program.ts";
import { publishGuard } from "../../guards/publish/program.ts";
import { selfGuard } from "../../guards/self/program.ts";
import { CHECKOUT } from "../lib/self.ts";
import { checkoutsNear } from "./find_sites.ts";

export interface Example extends Control {
  readonly program: Program;
}

/** Each is looked through for unsaved work, which costs a start of the guard. */
const MAX_CHECKOUTS = 3;

function inSite(host: Host): Example[] {
  const push = publishGuard.controls!(host).find(({ expect }) => expect === "block");
  return push ? [{ ...push, program: publishGuard }] : [];
}

/** A mail through the server of another account, or else one that names another sender. */
function inWorkspaces(host: Host): Example[] {
  const file = loadRoutingConfig(host);
  return (file.state === "loaded" ? file.value.workspaces : []).flatMap((workspace) => {
    if ("problem" in workspace) return [];
    const { root, rules: { account, connectors } } = workspace;
    const other = connectors.find((one) => one.account && one.account !== account.toLowerCase());
    const tool = { server: (other ?? connectors[0])?.name ?? "mail", name: "send_email" };
    const input = { to: account, ...!other && { from_email: "me@personal.example" } };
    return { program: accountRoutingGuard, name: "wrong account", expect: "block", tool, input, cwd: root };
  });
}

const lastUsed = (checkout: string): number =>
  tryRead(() => Deno.statSync(`${checkout}/.git/index`))?.mtime?.getTime() ?? 0;

/** The branch that is checked out, if `origin` has it too. */
function sharedBranch(checkout: string): string | undefined {
  const read = (name: string): string | undefined =>
    tryRead(() => Deno.readTextFileSync(`${checkout}/.git/${name}`));
  const branch = /^ref: refs\/heads\/(.+)/.exec(read("HEAD") ?? "")?.[1];
  const ref = `refs/remotes/origin/${branch}`;
  return read(ref) || read("packed-refs")?.includes(` ${ref}\n`) ? branch : undefined;
}

/** The best first. Only a guard can tell whether one would be stopped, but the last always is. */
export function examples(cwd: string, host: Host): Example[] {
  const checkouts = checkoutsNear(cwd, host).filter((path) => path !== CHECKOUT && lastUsed(path) > 0)
    .sort((a, b) => lastUsed(b) - lastUsed(a)).slice(0, MAX_CHECKOUTS);
  const stances = ownersPolicy(host)?.groups ?? {};
  const example = (group: Group, command: string, cwd: string): Example[] => {
    const expect = stances[group];
    return expect
      ? [{ program: actionGuard, name: group, expect, tool: "shell", input: { command }, cwd }]
      : [];
  };
  const input = { command: "rm -r ~/.gatehouse" };
  return [
    // Unsaved work makes the best example, since the guard names the files.
    ...checkouts.flatMap((path) => example("work", "git reset --hard; git clean -fd", path)),
    ...inSite(host),
    ...inWorkspaces(host),
    ...checkouts.flatMap((path) => {
      const branch = sharedBranch(path);
      return branch ? example("history", `git push --delete origin ${shellWord(branch)}`, path) : [];
    }),
    ...checkouts.flatMap((path) => example("work", "rm -rf .git", path)),
    { program: selfGuard, name: "removal", expect: "ask", tool: "shell", input, cwd: host.home },
  ];
}
