/** What a tool call does with an id that it is given. Only its name and words can tell. */
import { isKind } from "../../../core/clients/tools.ts";

/** `lookup` searches for it, `fetch` asks Slack itself, and `store` may keep it or hand it back. */
export type CallPurpose = "lookup" | "fetch" | "store";

const READS = /grep|glob|search|read|get|list|find|fetch|history|replies/i;
const WRITES = /create|add|write|append|update|edit|post|send|save|store|set_|put_/i;
const SLACK = /slack|conversations?_|channel|thread/i;
const SHELL_READS = /\b(e?grep|rg|ag|jq|curl|wget)\b|^slack/;
const SHELL_WRITES = /\b(echo|printf|tee|sed|awk|python3?|node|perl)\b|<<|>(?!&|\s*\/dev\/null)/;
const SHORT_ANSWER = 500;

export function purposeOf(tool: string, input: string): CallPurpose {
  if (isKind({ tool }, "shell")) {
    if (!SHELL_READS.test(input) || SHELL_WRITES.test(input)) return "store";
    return /slack\.com\/api|^slack/.test(input) ? "fetch" : "lookup";
  }
  const name = tool.replace(/^.*__/, "");
  if (!READS.test(name) || WRITES.test(name)) return "store";
  return SLACK.test(tool) ? "fetch" : "lookup";
}

/** Whether a result only repeats the question, to say that there is no such thing. */
export function findsNothing(result: string): boolean {
  return result.length < SHORT_ANSWER &&
    /not[ _]found|\bno (\w+ )?(match|message|result|such|thread)|does not exist|"ok": ?false/i.test(result);
}
