/** The requests that a tool makes: a client's web tools, and any MCP tool that is given an address or searches the web. */
import type { ToolCall } from "../../clients/lib/event.ts";
import { isKind } from "../../clients/tools.ts";
import { fieldsOf, stringsIn, textOf } from "../../lib/json.ts";
import { literal } from "../../shell/word.ts";
import type { Found } from "../lib/act.ts";
import { bare, setOf } from "../lib/words.ts";
import { hostOf } from "../lib/hosts.ts";

const ADDRESS_KEYS = setOf(
  `url urls uri uris href link links endpoint website starturl targeturl pageurl webpage site siteurl
  websiteurl webpageurl weburl imageurl fileurl downloadurl sourceurl`,
);
const BODY_KEYS = setOf("body data json payload form");
const EXTRA_KEYS = setOf("headers params queryparams cookies");
const WEB_SEARCH =
  /web.?search|search.?(the.)?web|tavily|brave|perplexity|duckduckgo|searx|serp|kagi|[^a-z]exa[^a-z]/i;
const ADDRESS = /\bhttps?:\/\/[^\s<>"]+/gi;

export function toolRequests(call: ToolCall): Found[] {
  const isOwn = isKind(call, "fetch");
  if (!isOwn && call.readings.every(({ server }) => server === undefined)) return [];
  const fields = fieldsOf(call.input);
  const at = (keys: ReadonlySet<string>): unknown[] =>
    Object.entries(fields).flatMap(([key, value]) => keys.has(bare(key)) && value ? [value] : []);
  const given = stringsIn(at(ADDRESS_KEYS)).filter((text) =>
    /^\s*(https?:|[\w-]+(\.[\w-]+)+(:\d+)?(\/|$))/i.test(text)
  );
  // Some take their addresses from the prompt.
  const found = isOwn && given.length === 0 ? textOf(fields.prompt)?.match(ADDRESS) ?? [] : given;
  const addresses = found.map((text) => literal(text.trim()));
  const isService = addresses.length === 0;
  if (isService && (isOwn ? /resource/i.test(call.tool) : !WEB_SEARCH.test(call.tool))) return [];
  const request = { addresses, hosts: addresses.map(hostOf), isService };
  const text = at(BODY_KEYS).map((value) => literal(textOf(value) ?? JSON.stringify(value)));
  const method = textOf(fields.method)?.toUpperCase() ?? (text.length > 0 ? "POST" : "GET");
  const carries = !isService && (text.length > 0 || /^(POST|PUT|PATCH|DELETE)$/.test(method));
  return [
    { kind: "fetch", ...request, extras: stringsIn(at(EXTRA_KEYS)).map(literal) },
    ...carries ? [{ kind: "upload", ...request, method, text, files: [] } as const] : [],
  ];
}
