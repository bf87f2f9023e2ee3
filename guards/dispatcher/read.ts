import type { Act } from "../../core/acts/lib/act.ts";
import type { Listed } from "../../core/acts/lib/machine.ts";
import { readCall } from "../../core/acts/read.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import type { Git } from "../../core/git/git.ts";
import { gitThroughReader } from "../../core/git/through_reader.ts";
import { withDeadline } from "../../core/lib/deadline.ts";
import type { Host } from "../../core/lib/host.ts";
import { mayPublish } from "../publish/lib/concerns.ts";
import { isUntouched, type Route } from "./routes.ts";

const READING_SECONDS = 20;

async function listedFor(host: Host): Promise<Listed> {
  const route = (host.routes as Route[] | undefined)?.find(({ name }) => name === "publish-guard");
  if (route && isUntouched(route, host)) {
    return { folders: host.notes!.sites, commands: host.notes!.commands };
  }
  return (await import("./config_content.ts")).listedIn(host);
}

/** All that a call would do. Git is asked only where a guard that needs its answers has brought `git-reader`. */
export async function actsOf(call: ToolCall, host: Host, startGit = gitThroughReader): Promise<Act[]> {
  if (!host.notes?.sites && !host.executables["action-guard"]) return await readCall(call, host);
  const listed = host.notes?.sites && await listedFor(host);
  let git: Git | undefined;
  try {
    return await withDeadline(READING_SECONDS, () =>
      readCall(call, host, {
        listed,
        inspect: (location) => (git ??= startGit(host)).inspect(location),
        matters: (acts) => acts.some(mayPublish),
      }));
  } catch (error) {
    git?.abandon();
    throw error;
  } finally {
    await git?.close();
  }
}
