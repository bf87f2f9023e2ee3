import { APPS, judge } from "./world.ts";

/** Each command of a text, one to a line, and each tool call, that does not get this action. */
export async function without(action, commands, ...tools) {
  const missed = [];
  for (const call of [...commands.trim().split(/\n\s*/), ...tools]) {
    if ((await judge(await APPS.clean(), call)).action !== action) missed.push(call);
  }
  return missed;
}

/** All that the owner and the agent are told. */
export const toldOf = async (call, app) => JSON.stringify(await judge(app ?? await APPS.clean(), call));
