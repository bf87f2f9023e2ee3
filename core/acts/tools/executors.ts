/** Tools that run other tools, which their arguments name. */
import { countWork } from "../../lib/deadline.ts";
import { isObject, type JsonObject, parsedIfJson, textOf } from "../../lib/json.ts";
import { listOf, singular, wordsIn } from "../lib/words.ts";
import { hasVerb } from "./name_rule.ts";

const RUNS = / (execute|exec|run|call|invoke|use|bulk|batch|queue) /;
const TOOL = / (tool|action|operation|function) /;
/** A name that ends in one of these needs no noun. A plain `exec` runs a program. */
const BARE_EXECUTOR = / (execute|invoke|mcp exec) $/;

const NAME_KEYS = listOf(
  "tool_name toolName tool_slug tool slug name function_name action_name action_id actionId action",
);
const APP_KEYS = listOf("selected_api app app_name server server_name");
const ARGUMENT_KEYS = listOf(
  `arguments parameters params args input tool_input inputs tool_args tool_arguments
  function_arguments args_json body_schema`,
);

export interface InnerCall {
  readonly name: string;
  readonly input: unknown;
  /** The object that names it. */
  readonly holder: JsonObject;
  /** The outer call, as if it carried only this one. */
  readonly call: JsonObject;
}

export function isExecutor(name: string): boolean {
  const words = ` ${wordsIn(name).map(singular).join(" ")} `;
  return (BARE_EXECUTOR.test(words) || (RUNS.test(words) && TOOL.test(words))) && !words.includes(" read ");
}

function namedIn(holder: JsonObject): Pick<InnerCall, "name" | "input">[] {
  const texts = (keys: string[]): string[] => keys.flatMap((key) => textOf(holder[key]) ?? []);
  // Some executors take the arguments as JSON text.
  const input = parsedIfJson(ARGUMENT_KEYS.map((key) => holder[key]).find((value) => value != null) ?? {});
  const [app] = texts(APP_KEYS);
  return texts(NAME_KEYS).filter((name) => !/\s.*\s.*\s/s.test(name.slice(0, 200))).map((name) => {
    if (app === undefined) return { name: name.split("__").at(-1)!, input };
    // Zapier's actions are often bare nouns: `message` sends one.
    return { name: hasVerb(name) || /manage/i.test(name) ? `${app} ${name}` : `${app} send ${name}`, input };
  });
}

export function innerCalls(outer: JsonObject): InnerCall[] {
  const listed = Object.entries(outer).flatMap(([key, value]) =>
    (Array.isArray(value) ? value.filter(isObject) : []).map((holder) => ({
      holder,
      call: { [key]: [holder] },
    }))
  );
  return [{ holder: outer, call: outer }, ...listed].flatMap((place) => {
    countWork(NAME_KEYS.length);
    return namedIn(place.holder).map((named) => ({ ...named, ...place }));
  });
}
