import { decisionLogOf } from "../../../cli/build/plan.ts";
import { programNamed } from "../../../cli/lib/programs.ts";
import { history } from "../../../cli/log/history.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { CATALOG, HOOKS } from "../../hooks/world.ts";
import { LocalWorld } from "../../screening/local_world.ts";
import { fixture, WORKSPACES } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";

export const ROUTING = "account-routing-guard";
const DENYING = ["installed_artifact_guard", "installed_skill_edit_guard", "sub_agent_brief_scanner"];

export const call = (tool_name, tool_input, cwd = "/") => (
  { hook_event_name: "PreToolUse", session_id: "s", tool_name, tool_input, cwd }
);

/** Routing, screening and the hooks that deny, in this process and with their logs. */
export class LoggingWorld extends LocalWorld {
  constructor() {
    super();
    this.host = libraryHost(this.home.env);
    this.home.write(CATALOG, fixture("cases/catalog.yaml"));
    this.configureAll();
  }

  /** `extra` goes at the top of every config. */
  configureAll(extra = {}) {
    this.configure(extra);
    this.home.write(WORKSPACES, { workspaces: { "~/acme": { account: "dana@acme.example" } }, ...extra });
    this.home.write(HOOKS, { hooks: Object.fromEntries(DENYING.map((key) => [key, true])), ...extra });
  }

  logOf(name) {
    return decisionLogOf(programNamed(name), this.host);
  }

  ask(name, input, { args = ["--client=claude"], host } = {}) {
    const options = { env: this.home.env, args, host: { log: this.logOf(name), ...host } };
    return askInProcess(programNamed(name), input, options);
  }

  send(input = {}) {
    return call("mcp__mail__send_email", input, this.home.path("acme"));
  }

  history() {
    return history(this.host);
  }
}
