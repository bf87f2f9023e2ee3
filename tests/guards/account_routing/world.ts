import { rmSync } from "node:fs";
import { libraryHost } from "../../../core/lib/host.ts";
import { commandLine } from "../../../guards/account_routing/command_line.ts";
import { accountRoutingGuard } from "../../../guards/account_routing/program.ts";
import { shared, WORKSPACES } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";

export const WORK = "work@client.example.com";
export const PERSONAL = "me@personal.example.com";
export const GUEST = "sam@partner.example.com";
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
    configure(rules = {}, top = {}) {
      // Each blocked call leaves a request, and every later one reads them all.
      rmSync(home.path(".gatehouse/requests"), { recursive: true, force: true });
      return home.write(WORKSPACES, { workspaces: { [ws]: { account: WORK, ...rules } }, ...top });
    },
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

/** Sets a dotted path, in which `[]` marks an array. */
export function put(input, path, value) {
  const [step, ...rest] = path.split(".");
  const key = step.replace("[]", "");
  if (rest.length === 0) input[key] = value;
  else put(step === key ? input[key] ??= {} : (input[key] ??= [{}])[0], rest.join("."), value);
  return input;
}

/** The calls by which a row of connector-tools.jsonl has its effect. */
export function callsOf({ other_input = {}, action_param, recipient_params = [] }) {
  return (action_param?.acts_when ?? [undefined]).map((action) => {
    const input = structuredClone(other_input);
    if (action) put(input, action_param.param, action);
    return recipient_params.length > 0 ? put(input, recipient_params[0], GUEST) : input;
  });
}
