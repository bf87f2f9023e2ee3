/** The requests that drop or empty a database through its HTTP API. */
import { parsedIfJson } from "../../lib/json.ts";
import type { Found, Kinds } from "../lib/act.ts";
import { decoded } from "../rows/table.ts";
import { erasing, type Erasure, targetIn } from "./erasure.ts";
import { erasedBy, statementsAmong } from "./languages.ts";

const SEARCH = /:920\d$|elastic|opensearch|(^|[.$_{-])(es|search)\d*([._:-]|$)/i;
const STORES = /:(5984|6333|7700|8108)$|couch|qdrant|meili|typesense|pinecone|weaviate|firebaseio/i;
const SQL_HOST = /:(8123|8086|4001)$|clickhouse|turso\.io|neon\.tech|snowflakecomputing/i;
const HOSTING =
  /^(console\.neon\.tech|api\.(turso\.tech|planetscale\.com|upstash\.com)|cloud\.mongodb\.com)$/;
/** PostgREST's filters that leave no row out. */
const EVERY_ROW = /^(id=(gte?\.0|neq\.0|not\.is\.null))?$/;
const SQL_PATH = /(^|\/)(_?sql|query|queries|raw|exec(ute)?(_sql)?|statements?|pipeline)\/?$/;

function erasures(method: string, host: string, path: string, query: string, bodies: string[]): Erasure[] {
  const text = `${method} /${path}`;
  const isWhole = /^((_data_stream|collections|indexes|v1\/schema)\/)?(_all|[^_/][^/]*)(\/documents)?\/?$/
    .test(path);
  if (method === "DELETE" && isWhole && (SEARCH.test(host) || STORES.test(host))) {
    return [{ does: "delete an index or a collection", text }];
  }
  if (method === "DELETE" && HOSTING.test(host) && /\/(projects|databases?|clusters)\/[^/]+\/?$/.test(path)) {
    return [{ does: "drop a database", text }];
  }
  if (path.endsWith("_delete_by_query") && /"match_all"|\bq=\*(:\*)?(&|$)/.test(bodies.join() + query)) {
    return [{ does: "delete every document of an index", text }];
  }
  if (/^(DELETE|PATCH)$/.test(method) && /^rest\/v1\/\w+$/.test(path) && EVERY_ROW.test(query)) {
    return [{ does: "delete or change every row of a table", text }];
  }
  if (/upstash/i.test(host)) return erasedBy([path, ...bodies].join("\n").replace(/[["]/g, ""), "redis");
  if (!SQL_HOST.test(host) && !SQL_PATH.test(path) && !/^query=/.test(query)) return [];
  return [query, ...bodies].flatMap((body) => {
    if (/^\s*[[{]/.test(body)) return statementsAmong(parsedIfJson(body), "sql");
    const field = /(?:^|&)(?:q|query|sql)=([^&]*)/.exec(body)?.[1];
    return field ? decoded(field.replaceAll("+", " ")) : body;
  }).flatMap((sql) => erasedBy(sql, "any sql"));
}

export function erasedByRequest({ addresses, method, text, files }: Kinds["upload"]): Found[] {
  const bodies = [...text, ...files.flatMap(({ content }) => content ?? [])].map(({ text }) => text);
  return addresses.flatMap(({ text }) => {
    const { host = "", database: path = "" } = targetIn(`x://${text.replace(/^\w+:\/\/|\?.*/gs, "")}`);
    const query = /\?(.*)/s.exec(text)?.[1] ?? "";
    const found = erasures(method, host, path, query, bodies);
    const database = /(?:^|&)(?:database|db)=([^&]+)/.exec(query)?.[1] ?? (path || undefined);
    return erasing(found, { host, database });
  });
}
