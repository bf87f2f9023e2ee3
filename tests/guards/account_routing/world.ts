import { libraryHost } from "../../../core/lib/host.ts";
import { commandLine } from "../../../guards/account_routing/command_line.ts";
import { accountRoutingGuard } from "../../../guards/account_routing/program.ts";
import { shared, WORKSPACES } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";

export const WORK = "work@client.example.com";
export const PERSONAL = "me@personal.example.com";
export const SEND = "mcp__mail__send_email";
export const UNNAMED = `must act as ${WORK}, but it names no account`;
export const MIB = 1024 * 1024;

/** A workspace, and a guard that `ask` reaches. Each test saves the config that it needs. */
function worldIn(home, ask) {
  const ws = home.mkdir("ws");
  return {
    home,
    ws,
    ask,
    configure: (rules = {}) => home.write(WORKSPACES, { workspaces: { [ws]: { account: WORK, ...rules } } }),
    call: (tool_name, tool_input = {}, rest = {}) => ask({ tool_name, tool_input, cwd: ws, ...rest }),
  };
}

/** The guard in this process. */
export const world = shared((home) => ({
  ...worldIn(home, (input, args) => askInProcess(accountRoutingGuard, input, { env: home.env, args })),
  run: (...args) => commandLine(args, libraryHost(home.env)),
}));

export const builtWorld = shared(async (home) => {
  const guard = await home.build(accountRoutingGuard.name);
  return { ...worldIn(home, (input, args = []) => home.run([guard, ...args], { input })), guard };
});
