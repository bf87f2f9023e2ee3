/** What a call of a tool would do, and what each tool that it runs would. */
import type { ToolCall, ToolName } from "../../clients/lib/event.ts";
import { isKind } from "../../clients/tools.ts";
import { countWork } from "../../lib/deadline.ts";
import { LimitError } from "../../lib/errors.ts";
import { fieldsOf } from "../../lib/json.ts";
import { literal } from "../../shell/word.ts";
import { type Act, type ActOf, type Medium, ofKind } from "../lib/act.ts";
import { mediumOfWrite } from "./account_writes.ts";
import { innerCalls, isExecutor } from "./executors.ts";
import { isNamedAsSend, MAX_NAME_LENGTH, mediumOf, onlyLooks } from "./medium.ts";
import { sendOf } from "./send.ts";

const MAX_DEPTH = 4;
/** Bounds the work of trying every split. */
const MAX_SERVER_LENGTH = 128;

/** Every way to split a name, shortest server first. One with no marker may have a server before any `-` or `_`. */
export function everySplit(readings: readonly ToolName[]): readonly ToolName[] {
  if (readings[0].server !== undefined) return readings;
  const [{ name }] = readings;
  const splits = [...name.slice(0, MAX_SERVER_LENGTH).matchAll(/[-_]/g)]
    .map(({ index }) => ({ server: name.slice(0, index), name: name.slice(index + 1) }));
  return [...readings, ...splits];
}

/** A guard's config may settle which server is meant, or list it as mail. This is a send if any config could make it one. */
function sendsOf(act: ActOf<"tool">): Act[] {
  const { tool, folder, via, readings, inner } = act;
  const splits = everySplit(readings);
  const send = (reading: ToolName, medium: Medium): Act[] => [
    { tool, folder, via, kind: "send", ...sendOf(act, reading, medium) },
  ];
  for (const reading of splits) {
    const medium = mediumOf(act, reading, false);
    if (medium) return send(reading, medium);
  }
  for (const reading of readings) {
    const medium = mediumOfWrite(act, reading, false);
    if (medium) return send(reading, medium);
  }
  const named = readings.find(({ server, name }) =>
    server !== undefined && (act.isCut || isNamedAsSend(inner?.names.at(-1) ?? name))
  );
  const other = named ?? splits.find((one) => one.server !== undefined && mediumOf(act, one, true));
  return other ? send(other, "message") : [];
}

function withInner(act: ActOf<"tool">, names: readonly string[]): Act[] {
  const outerNames = act.inner?.names ?? [];
  if (names.some(({ length }) => length > MAX_NAME_LENGTH)) {
    throw new LimitError(`a tool's name is longer than the limit of ${MAX_NAME_LENGTH} characters`);
  }
  if (outerNames.length > MAX_DEPTH) {
    throw new LimitError(`it runs tools through more than ${MAX_DEPTH} others`);
  }
  countWork(names[0].length * names.length);
  const calls = act.isCut || names.some(isExecutor) ? innerCalls(fieldsOf(act.input)) : [];
  const carried = calls.flatMap(({ name, input, ...place }) => {
    const inner = { ...act.inner ?? place, names: [...outerNames, name] };
    return withInner({ ...act, input, inner, isCut: false, writes: !onlyLooks(name, input) }, [name]);
  });
  const sends = sendsOf(act);
  return [{ ...act, writes: act.writes || sends.length > 0 }, ...carried, ...sends];
}

export function toolActs(call: ToolCall, origin: Pick<Act, "tool" | "folder" | "via">): Act[] {
  const { input, isCut } = call;
  const readings = call.readings.length > 0 ? call.readings : [{ name: call.tool }];
  const act = { ...origin, kind: "tool", readings, input, isCut } as const;
  if (isKind(call, "read") || isKind(call, "fetch")) return [{ ...act, writes: false }];
  if (isKind(call, "shell") || isKind(call, "edit")) return [{ ...act, writes: true }];
  const names = readings.map(({ name }) => name);
  return withInner({ ...act, writes: isCut || !onlyLooks(names[0].slice(0, MAX_NAME_LENGTH), input) }, names);
}

/** The call, and each that it runs through an executor, as if the client had made that one itself. */
export function callsIn(call: ToolCall): ToolCall[] {
  const acts = toolActs(call, { tool: call.tool, folder: literal("."), via: [] });
  const carried = ofKind(acts, "tool").flatMap(({ inner, input }) => {
    const parts = inner?.names.at(-1)?.split(/[ .:/]/);
    if (parts === undefined) return [];
    const [server, name] = [parts.length > 1 ? parts[0] : call.readings[0]?.server ?? "", parts.at(-1)!];
    return { tool: `mcp__${server}__${name}`, readings: [{ server, name }], input, cwd: call.cwd };
  });
  return [call, ...carried];
}
