import { adviceAnswer } from "../../core/clients/lib/answers.ts";
import type { Answer, Client } from "../../core/clients/lib/client.ts";
import type { HookEvent, ToolCall } from "../../core/clients/lib/event.ts";
import { isKind } from "../../core/clients/tools.ts";
import type { Host } from "../../core/lib/host.ts";
import { isObject } from "../../core/lib/json.ts";
import { withDeadline } from "../../core/lib/process.ts";
import { deadlineSeconds, isWanted, loadScreeningConfig } from "../config/mod.ts";
import { goesThrough } from "../model/message.ts";
import { Socket } from "../pipeline/socket.ts";
import { type Coverage, coverageOf, type Tool } from "../tools/call_sites.ts";
import { cautionNotice, holdNotice, refusalNotice, sibling } from "../tools/notices.ts";
import { mayTrespass, trespassNotice } from "../../core/protection/tool_calls.ts";
import { screenInput, screenResult } from "../tools/screen.ts";
import { toolPrefix } from "./matchers.ts";
import { resultParts } from "../../core/clients/claude/results.ts";
import { withhold } from "../../core/clients/claude/withhold.ts";

function toolOf(call: ToolCall): Tool {
  const mcp = call.readings.filter(({ server }) => server !== undefined);
  return {
    spellings: [call.tool, ...mcp.map(({ server, name }) => `mcp__${server}__${name}`)],
    mcpName: mcp[0]?.name,
    isFetching: isKind(call, "fetch"),
  };
}

/** Screening these again would hold what the owner has just released. */
function isScreenedAlready(call: ToolCall, wrapped: readonly string[], client: Client, host: Host): boolean {
  const { server, command } = isObject(call.input) ? call.input : {} as Record<string, unknown>;
  const from = /resource/i.test(call.tool) && isKind(call, "fetch")
    ? server
    : call.readings.length === 1
    ? call.readings[0].server
    : undefined;
  if (from !== undefined) {
    return wrapped.some((name) => toolPrefix(client, name) === toolPrefix(client, String(from)));
  }
  const line = String(command).trim().replace(sibling("screening", host), "screening");
  return isKind(call, "shell") && /^([\w/.~-]*\/)?(gatehouse )?screening inbox( --json)?( 2>&1)?$/.test(line);
}

async function screened(
  { kind, payload }: HookEvent,
  call: ToolCall,
  coverage: Coverage,
  client: Client,
  host: Host,
): Promise<Answer> {
  let notice: string | undefined;
  const socket = new Socket(host, (line) => notice = line);
  if (kind === "pre_tool") {
    const result = await screenInput(socket, call.tool, call.input).finally(() => socket.close());
    return goesThrough(result)
      ? adviceAnswer(client, kind, { notice })
      : { code: 2, stderr: refusalNotice(result) };
  }
  const result = await screenResult(
    socket,
    call.tool,
    coverage.result!,
    resultParts(client.name, payload, host),
  )
    .finally(() => socket.close());
  return goesThrough(result)
    ? adviceAnswer(client, "post_tool", { context: cautionNotice(result), notice })
    : withhold(client.name, holdNotice(result, host), payload);
}

/** `wrapped` names the MCP servers that `screening-mcp` stands in front of. */
export async function decide(
  event: HookEvent,
  client: Client,
  wrapped: readonly string[],
  host: Host,
): Promise<Answer> {
  const call = event.call!;
  const file = loadScreeningConfig(host);
  if (!isWanted(file) || isScreenedAlready(call, wrapped, client, host)) return { code: 0 };
  const isBefore = event.kind === "pre_tool";
  const refusal = isBefore && mayTrespass(call, host) ? await trespassNotice(call, host) : undefined;
  if (refusal) return { code: 2, stderr: refusal };
  const coverage = coverageOf(toolOf(call), file, host);
  if (isBefore ? !coverage.screensInput : !coverage.result) return { code: 0 };
  const answer = await withDeadline(
    deadlineSeconds(file),
    () => screened(event, call, coverage, client, host),
  );
  return { ...answer, isAbrupt: true };
}
