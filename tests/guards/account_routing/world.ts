import { shared, WORKSPACES } from "../../support/home.ts";

export const GUARD = "account-routing-guard";
export const WORK = "work@client.example.com";
export const PERSONAL = "me@personal.example.com";

/** One built guard; each test saves the config that it needs, which takes no rebuild. */
export const world = shared(async (home) => {
  const guard = await home.build(GUARD);
  const ws = home.mkdir("ws");
  return {
    home,
    guard,
    ws,
    configure: (rules = {}) => home.write(WORKSPACES, { workspaces: { [ws]: { account: WORK, ...rules } } }),
    call: (tool_name, tool_input = {}, rest = {}) =>
      home.run([guard], { input: { tool_name, tool_input, cwd: ws, ...rest } }),
  };
});
