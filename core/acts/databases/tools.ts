/** The tools that drop or empty a database, by the words in their names and the statements that they are given. */
import type { ToolCall } from "../../clients/lib/event.ts";
import { fieldsOf, isObject, type JsonObject, parsedIfJson, textOf } from "../../lib/json.ts";
import type { Found } from "../lib/act.ts";
import { bare, wordsIn } from "../lib/words.ts";
import { erasing, type Erasure, targetIn } from "./erasure.ts";
import { erasedBy, statementsAmong } from "./languages.ts";

const DATABASE =
  /sql|postgres|maria|mongo|redis|valkey|elastic|opensearch|supabase|neon|turso|duck|clickhouse|snowflake|bigquery|cassandra|cockroach|planetscale|prisma|oracle|redshift|databricks|dynamo|firestore|qdrant|chroma|pinecone|weaviate|milvus|database|db\b|\b(pg|d)\b/;
const ONLY_READS =
  /\b(search|find|get|list|describe|explain|validate|lint|format|parse|generate|translate|save|docs?|readonly)\b/;
const RUNS = /\b(sql|query|exec(ute)?|run|statements?|migration|transaction|command|eval)\b/;
const REMOVES = /\b(drop|truncate|delete|remove|destroy|flush|wipe|purge|reset|clear)\b/;
const WHOLE = /\b(table|database|db|schema|collection|keyspace|dataset|column|all( data| keys)?)s?$/;
const MANY = /\b(delete|update|remove) (many|documents|rows|records|by query)\b/;

function fieldOf(fields: JsonObject, names: RegExp): string | undefined {
  return Object.entries(fields).map(([key, value]) => names.test(bare(key)) && textOf(value)).find(Boolean) ||
    undefined;
}

function hasNoFilter(fields: JsonObject): boolean {
  return Object.entries(fields).every(([key, value]) => {
    if (!/filter|where|query|condition|match|ids?$|keys|records|rows|documents|body/i.test(key)) return true;
    const filter = typeof value === "string" ? parsedIfJson(value) ?? value : value;
    return /^(project|connection)/i.test(key) || !filter || /"match_all"/.test(JSON.stringify(filter)) ||
      (isObject(filter) && Object.keys(filter).length === 0);
  });
}

/** Whether a name ends in a whole store of data. Documents and spreadsheets have tables too. */
function namesStore(name: string, whole: string): boolean {
  if (/\bvolumes?$/.test(name)) return /docker|podman/.test(whole);
  if (/\bind(ex|ices)$/.test(name)) return /elastic|opensearch|meili|pinecone/.test(whole);
  return WHOLE.test(name) && (DATABASE.test(whole) || /\b(drop|truncate)\b/.test(name));
}

function erasures(name: string, whole: string, fields: JsonObject): Erasure[] {
  if (ONLY_READS.test(name) && !/\b(exec(ute)?|run)\b/.test(name)) return [];
  const isDatabase = DATABASE.test(whole);
  const subject = fieldOf(fields, /^(table|collection|index|volume|column)(name|id)?$|^name$/);
  if (REMOVES.test(name) && namesStore(name, whole)) {
    return [{ does: "delete stored data", text: [name, subject].filter(Boolean).join(": ") }];
  }
  if (isDatabase && /\b(flush(all|db)?|truncate|migrate reset)$/.test(name)) {
    return [{ does: "empty a database" }];
  }
  if (isDatabase && MANY.test(name) && hasNoFilter(fields)) {
    return [{ does: "delete or change every record", text: [name, subject].filter(Boolean).join(": ") }];
  }
  if (!isDatabase && !RUNS.test(name)) return [];
  const language = /mongo/.test(whole) ? "mongo" : /redis|valkey/.test(whole) ? "redis" : "any sql";
  // Elsewhere a query may be a question in words, and a command is a shell's.
  const isStatement = (text: string): boolean =>
    isDatabase || "sql" in fields ||
    /^\s*(drop\s+(table|database|schema)|truncate\s+(table\s+)?\w\S*\s*(;|$)|delete\s+from|update\s+\S+\s+set|alter\s+table)/i
      .test(text);
  return statementsAmong(fields).filter(isStatement).flatMap((text) => erasedBy(text, language));
}

export function erasedByTool({ tool, readings, input }: ToolCall): Found[] {
  const fields = fieldsOf(input);
  if (fields.dry_run === true || fields.dryRun === true) return [];
  const [name, whole] = [readings.at(-1)!.name, tool].map((text) => wordsIn(text).join(" "));
  const found = erasures(name, whole, fields);
  if (found.length === 0) return [];
  const named = fieldOf(fields, /^(database|db|keyspace)(name|id|url|path)?$|^(connectionstring|dsn|uri)$/);
  const given = named ? targetIn(named) : {};
  return erasing(found, { ...given, host: given.host ?? fieldOf(fields, /^(host|project(id|ref)?)$/) });
}
