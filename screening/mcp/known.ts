/**
 * The allow-list: the fields of MCP that cannot carry text to a model, each with the values for which that holds.
 * Whatever is not listed here is screened, so a field or a frame from a later revision fails closed.
 */
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { isLongNumber } from "./frames.ts";

type Test = (value: unknown) => boolean;
/** A list's one shape is that of each item. */
export type Shape = RegExp | Test | readonly [Shape] | Fields;
export interface Fields {
  readonly [key: string]: Shape;
}

const NUMBER: Test = (value) => value === null || typeof value === "number" || isLongNumber(value);
const BOOLEAN: Test = (value) => typeof value === "boolean";
const NOTHING: Test = () => false;
const ANY: Test = () => true;
/** An id that a client only matches with a request. */
const ROUTING: Test = (value) => NUMBER(value) || (typeof value === "string" && /^\S{0,128}$/.test(value));
/** A client may show a model other ids, so only those that cannot spell words are known. */
export const PLAIN_ID = /^[\da-f-]{1,64}$/i;
const DATE = /^\d{4}-[\d:.+TZ -]{5,35}$/;

export const SERVER_INFO = "io.modelcontextprotocol/serverInfo";
export const RELATED_TASK = "io.modelcontextprotocol/related-task";

const _meta: Fields = {
  progressToken: ROUTING,
  "io.modelcontextprotocol/subscriptionId": ROUTING,
  [RELATED_TASK]: { taskId: ROUTING },
};

export const RESULT: Fields = {
  _meta,
  resultType: /^(complete|input_required|task)$/,
  ttlMs: NUMBER,
  cacheScope: /^(public|private)$/,
  nextCursor: PLAIN_ID,
};

/** A client of the revision that has `requestState` only hands it back. */
export const INPUT_REQUIRED: Fields = { ...RESULT, requestState: /^/, content: [NOTHING] };

export const ERROR: Fields = {
  code: NUMBER,
  message:
    /^(MCP error -\d+: )?(Method not found|Invalid request parameters|Unsupported protocol version(: [\d-]+)?)$/,
  data: (data) => data === "" || isKnown(data, { supported: [DATE], requested: DATE }),
};

/** A task's id is checked apart, since nothing can be said of a task without it. */
export const TASK: Fields = {
  ...RESULT,
  taskId: ANY,
  status: /^(working|input_required|completed|failed|cancelled)$/,
  createdAt: DATE,
  lastUpdatedAt: DATE,
  ttl: NUMBER,
  pollInterval: NUMBER,
  pollIntervalMs: NUMBER,
  content: [NOTHING],
};

const changing: Fields = { listChanged: BOOLEAN, subscribe: BOOLEAN };

/** The answer to `initialize` or `server/discover`. */
export const GREETING: Fields = {
  ...RESULT,
  protocolVersion: DATE,
  supportedVersions: [DATE],
  capabilities: {
    tools: changing,
    prompts: changing,
    resources: changing,
    logging: {},
    completions: {},
    experimental: {},
    tasks: { list: {}, cancel: {}, requests: { tools: { call: {} } } },
    extensions: { "io.modelcontextprotocol/tasks": {} },
  },
};

/** A tool, a prompt, a resource or the server itself. An icon is drawn for a person, and may be long. */
export const LISTED: Fields = { icons: [{ src: /^data:image\/[a-z+.-]{1,20};base64,[\w+/]*={0,2}$/ }] };

const plain: Fields = { _meta };

/** The parameters of what a server sends unasked, by method. */
const CALLS = new Map<unknown, Fields>(Object.entries<Fields>({
  "ping": plain,
  "roots/list": plain,
  "tasks/list": plain,
  "tasks/get": { _meta, taskId: ROUTING },
  "tasks/result": { _meta, taskId: ROUTING },
  "tasks/cancel": { _meta, taskId: ROUTING },
  "sampling/createMessage": plain,
  "elicitation/create": plain,
  "notifications/cancelled": { _meta, requestId: ROUTING },
  "notifications/progress": { _meta, progressToken: ROUTING, progress: NUMBER, total: NUMBER },
  "notifications/message": { _meta, level: /^(debug|info|notice|warning|error|critical|alert|emergency)$/ },
  "notifications/elicitation/complete": { _meta, elicitationId: ROUTING },
  "notifications/resources/updated": plain,
  "notifications/resources/list_changed": plain,
  "notifications/tools/list_changed": plain,
  "notifications/prompts/list_changed": plain,
  "notifications/subscriptions/acknowledged": {
    _meta,
    notifications: {
      toolsListChanged: BOOLEAN,
      promptsListChanged: BOOLEAN,
      resourcesListChanged: BOOLEAN,
      taskIds: [ROUTING],
    },
  },
}));

/** What a client answers a server with. These fields are the client's own, and not a model's or a person's words. */
export const INPUT_RESPONSE: Fields = {
  ...TASK,
  task: TASK,
  action: /^(accept|decline|cancel)$/,
  role: /^(user|assistant)$/,
  model: ROUTING,
  stopReason: ROUTING,
  roots: ANY,
};

export interface Split<T = unknown> {
  /** What may pass unscreened. */
  readonly known: T;
  /** All else; undefined if there is nothing. */
  readonly rest?: T;
}

function splitValue(value: unknown, shape: Shape): Split {
  if (shape instanceof RegExp || typeof shape === "function") {
    const fits = shape instanceof RegExp ? typeof value === "string" && shape.test(value) : shape(value);
    return fits ? { known: value } : { known: undefined, rest: value };
  }
  if (!Array.isArray(shape) && isObject(value)) return split(value, shape as Fields);
  if (!Array.isArray(shape) || !Array.isArray(value)) return { known: undefined, rest: value };
  const items = value.map((item) => splitValue(item, shape[0]));
  const [known, rest] = (["known", "rest"] as const).map((side) =>
    items.map((item) => item[side]).filter((item) => item !== undefined)
  );
  return { known, rest: rest.length > 0 ? rest : undefined };
}

export function split(value: JsonObject, fields: Fields): Split<JsonObject> {
  const members = Object.entries(value).map(([key, item]) =>
    [key, splitValue(item, Object.hasOwn(fields, key) ? fields[key] : NOTHING)] as const
  );
  const [known, rest] = (["known", "rest"] as const).map((side) =>
    members.map(([key, member]) => [key, member[side]]).filter(([, item]) => item !== undefined)
  );
  return { known: Object.fromEntries(known), rest: rest.length > 0 ? Object.fromEntries(rest) : undefined };
}

const isKnown = (value: unknown, shape: Shape): boolean => splitValue(value, shape).rest === undefined;

/** A request or a notification from a server. The name of a method that is not known is text too. */
export function splitCall(frame: JsonObject): Split<JsonObject> {
  const params = CALLS.get(frame.method);
  return split(frame, { jsonrpc: ANY, id: ROUTING, ...params && { method: ANY, params } });
}
