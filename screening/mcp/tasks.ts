/** A task is a tool call that ends later. Whatever is said of it is screened as that tool's. */
import { sha256 } from "../../core/lib/digest.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { withCaution } from "./caution.ts";
import { type Answer, paramsOf, toolText } from "./frames.ts";
import { PLAIN_ID, RELATED_TASK, RESULT, split, TASK } from "./known.ts";
import type { Results } from "./results.ts";
import type { Ruling, Screener } from "./screener.ts";

/** A task that has been forgotten is screened as a delivery. */
const MAX_TASKS = 10_000;

interface Started {
  readonly call: JsonObject;
  /** The digest of the last state that passed as it was, which a client that polls is given again and again. */
  passed?: string;
}

const asToolResult = ({ result, error }: Answer): JsonObject => result ?? toolText(String(error!.message));

function digestOf(task: JsonObject): string {
  const fields = Object.entries(split(task, TASK).rest ?? {});
  return sha256(JSON.stringify(fields.sort(([a], [b]) => a < b ? -1 : 1)));
}

export class Tasks {
  readonly #started = new Map<unknown, Started>();

  constructor(private readonly screener: Screener, private readonly results: Results) {}

  #remember(taskId: unknown, request: JsonObject): void {
    const call = { method: request.method, params: { name: paramsOf(request).name } };
    this.#started.set(taskId, { call });
    if (this.#started.size > MAX_TASKS) this.#started.delete(this.#started.keys().next().value);
  }

  /** The call that started the task which `request` is about, or else `request` itself. */
  callOf(request: JsonObject): JsonObject {
    const isAboutTask = String(request.method).startsWith("tasks/");
    return (isAboutTask ? this.#started.get(paramsOf(request).taskId)?.call : undefined) ?? request;
  }

  /** A task as the client may have it. `frame` started it, asked for it or announced it. */
  async state(frame: JsonObject, task: JsonObject): Promise<Answer> {
    const { taskId } = task;
    const isSeen = this.#started.has(taskId) || ("id" in frame && taskId === paramsOf(frame).taskId);
    if (!isSeen && !(typeof taskId === "string" && PLAIN_ID.test(taskId))) {
      const { held } = await this.screener.rule(frame, taskId);
      if (held) return this.results.inPlaceOfSuccess(frame, held);
    }
    if (frame.method === "tools/call" || !this.#started.has(taskId)) this.#remember(taskId, frame);
    const started = this.#started.get(taskId)!;
    const digest = digestOf(task);
    if (started.passed === digest) return { result: task };
    const result = await this.#screened(started.call, task);
    if (digestOf(result) === digest) started.passed = digest;
    return { result };
  }

  async #screened(call: JsonObject, task: JsonObject): Promise<JsonObject> {
    const { result, inputRequests, ...status } = task;
    const { known, rest } = split(status, TASK);
    const { result: site, screensInput } = this.screener.coverageOf(call);
    const [{ held, caution }, input, answer] = await Promise.all([
      site || screensInput ? this.screener.rule(call, rest, site) : {} as Ruling,
      this.results.inputRequests(call, inputRequests),
      result === undefined ? undefined : this.results.result(call, isObject(result) ? result : { result }),
    ]);
    const completed = (result: JsonObject): JsonObject => ({ ...known, status: "completed", result });
    if (input.notice) return completed(toolText(input.notice));
    if (held && "error" in status) return completed(toolText(this.screener.notice(held, "error")));
    const { error } = status;
    const marked = caution && {
      statusMessage: [caution, status.statusMessage].join("\n").trim(),
      ...isObject(error) && { error: withCaution(error, caution) },
    };
    return {
      ...held ? { ...known, statusMessage: this.screener.notice(held, "status") } : { ...status, ...marked },
      ...inputRequests !== undefined && { inputRequests: input.requests },
      ...answer && { result: asToolResult(answer) },
    };
  }

  /** Revision 2025-11-25 puts a new task under `task`, and lists them under `tasks`. */
  async nested(request: JsonObject, whole: JsonObject, key: "task" | "tasks"): Promise<Answer> {
    const { [key]: given, ...others } = whole;
    const { known, rest } = split(others, { ...RESULT, content: TASK.content });
    const [{ held, caution }, ...answers] = await Promise.all([
      this.screener.rule(request, rest),
      ...[given].flat().filter(isObject).map((task) => this.state(request, task)),
    ]);
    const tasks = answers.flatMap(({ result }) => result && "taskId" in result ? [result] : []);
    if (key === "task" && tasks.length === 0) return answers[0];
    return {
      result: { ...held ? known : withCaution(others, caution), [key]: key === "task" ? tasks[0] : tasks },
    };
  }

  /** The answer to `tasks/result`, which must name its task. */
  async payload(request: JsonObject, given: JsonObject): Promise<Answer> {
    const answer = await this.results.result(this.callOf(request), given);
    const _meta = { [RELATED_TASK]: { taskId: paramsOf(request).taskId } };
    return answer.result ? { result: { _meta, ...answer.result } } : answer;
  }
}
