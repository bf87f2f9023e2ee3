/** An upload as the rows of an API see it: a path, and fields by name. */
import { isObject, tryParseJson } from "../../../lib/json.ts";
import { literal, traceOf, unknown, type Word } from "../../../shell/word.ts";
import type { Kinds } from "../../lib/act.ts";
import { hostOf, isLocal } from "../../lib/hosts.ts";
import { isOpen } from "../../rows/call.ts";
import { decoded } from "../../rows/table.ts";

export interface ApiRequest {
  readonly api: "forge" | "web";
  /** A forge's is below its API's root. Any other starts with the host. */
  readonly path: string;
  field(name: string): Word[];
}

type Field = readonly [name: string, value: Word];

const FORGE_ROOT =
  /^(?:api\.github\.com|api\.bitbucket\.org\/2\.0|\$[^/]*(?:git|gh_|api_v4)[^/]*(?=\/(?!api\/))|[^/]+\/api(?:\/v[34]|\/v1(?=\/repos\/)|(?=\/graphql)))\//i;
/** `name: value`, in GraphQL and in JSON that a variable has left unfinished. */
const PAIR = /(?<![$\w])(\w{1,40})"?\s*:\s*(?:"([^"]*)"|([\w$]+))/g;

const wordOf = (text: string, isKnown: boolean): Word =>
  isKnown || !/[$`]/.test(text) ? literal(text) : unknown(text);

/** Nested fields are named by their last key, which is all that the rows look at. */
function fieldsInJson(value: unknown, name: string = "", depth: number = 0): Field[] {
  if (!isObject(value) && !Array.isArray(value)) return [[name, literal(String(value))]];
  return depth > 8 ? [] : Object.entries(value).flatMap(([key, one]) => fieldsInJson(one, key, depth + 1));
}

const pairsIn = (text: string, isKnown: boolean): Field[] =>
  [...text.matchAll(PAIR)].map(([, name, quoted, plain]) => [name, wordOf(quoted ?? plain, isKnown)]);

function fieldsIn({ text, known }: Word): Field[] {
  if (/^\s*[[{]/.test(text)) {
    const json = tryParseJson(text);
    return known && isObject(json) ? fieldsInJson(json) : pairsIn(text, known);
  }
  return text.split(/&(?=[\w[\]]+=)/).flatMap((part): Field[] => {
    const [, name, value] = /^(?:[^=\s]*\[)?(\w+)\]?:?=(.*)$/s.exec(part) ?? [];
    return name ? [[name, wordOf(decoded(value), known)]] : [];
  });
}

/** One for each address, or for each mutation that it sends. */
export function apiRequests(upload: Kinds["upload"]): ApiRequest[] {
  const { addresses, method, isService, text, files } = upload;
  if (/^(GET|HEAD|OPTIONS)$/.test(method) || isLocal(upload)) return [];
  const bodies = [...text, ...files.map(({ content }) => content ?? unknown("$_"))];
  const unread = bodies.some(isOpen) ? [unknown("(not known until it runs)")] : [];
  return addresses.flatMap((address): ApiRequest[] => {
    const [url, query = ""] = address.text.split(/\?(.*)/s);
    const whole = url.replace(/^\w+:\/\/([^/]*@)?/, "").replace(/^\/|\/$/g, "");
    const isForge = isService || FORGE_ROOT.test(whole);
    const path = whole.replace(FORGE_ROOT, "");
    const fields: Field[] = [
      ["<method>", wordOf(method, false)],
      ["<host>", hostOf(address)],
      ...[{ ...address, text: query }, ...bodies].flatMap(fieldsIn),
    ];
    const field = (name: string): Word[] => {
      const values = fields.flatMap(([key, value]) => key === name ? [value] : []);
      return values.length > 0 ? values : unread;
    };
    if (!isForge || path !== "graphql") return [{ api: isForge ? "forge" : "web", path, field }];
    const source = bodies.map((body) => body.known ? body.text : traceOf([body])).join(" ");
    if (!/\bmutation\b/.test(source)) return [];
    fields.push(
      ...pairsIn(source.replaceAll('\\"', '"'), true).filter(([, { text }]) => !/^[$A-Z]\w*$/.test(text)),
    );
    const names = new Set(source.match(/\b\w{1,60}(?=\s*\(\s*input\b)/g));
    return [...names].map((name) => ({ api: "forge", path: `graphql/${name}`, field }));
  });
}
