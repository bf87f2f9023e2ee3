/** What the text that a database's client is given would erase, in each language. */
import type { Erasure } from "./erasure.ts";
import { erasedBySql } from "./sql.ts";

export type Language = "sql" | "mysql" | "any sql" | "mongo" | "redis";

const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|\/\/[^\n]*|\/\*.*?(?:\*\/|$)/gs;
const MONGO: readonly (readonly [RegExp, string])[] = [
  [/\.dropDatabase\s*\(|\bdropDatabase\s*:/, "drop a database"],
  [/\.drop\s*\(|Command\(\s*\{\s*drop\s*:/, "drop a collection"],
  [/\.(deleteMany|remove)\s*\(\s*(\{\s*\}\s*)?[,)]/, "delete every document of a collection"],
  [/\.updateMany\s*\(\s*\{\s*\}/, "change every document of a collection"],
];

function erasedByMongo(code: string): Erasure[] {
  const bare = code.replace(
    STRING_OR_COMMENT,
    (text) => " ".repeat(text.length).replace(" ", text[0] === "/" ? " " : "_"),
  );
  return MONGO.flatMap(([call, does]) => {
    const at = bare.search(call);
    return at < 0 ? [] : { does, text: code.slice(code.lastIndexOf("\n", at) + 1).split("\n", 1)[0].trim() };
  });
}

const erasedByRedis = (code: string): Erasure[] =>
  [...code.matchAll(/(?:^[ \t]*|\bredis\.p?call\(\s*["'])(flush(?:all|db))\b/gim)].map(([, text]) => (
    { does: "delete every key", text }
  ));

const READERS: Readonly<Record<Language, (code: string) => Erasure[]>> = {
  sql: (code) =>
    erasedBySql(code, "standard").map((one) => ({ ...one, isInside: one.does === "drop a schema" })),
  mysql: (code) => erasedBySql(code, "mysql"),
  // Only a backslash or a `#` can hide a statement from one dialect and not from the other.
  "any sql": (
    code,
  ) => [...erasedBySql(code, "standard"), .../[\\#]|\/\*!/.test(code) ? READERS.mysql(code) : []],
  mongo: erasedByMongo,
  redis: erasedByRedis,
};

export const erasedBy = (code: string, language: Language): Erasure[] => READERS[language](code);

const STATEMENT_FIELD =
  /^(sql|query|queries|statements?|stmt|command|q|script|sql_?(query|text|statements?))$/i;

/** The texts in a tool's arguments, or in a request's body, that may be statements. */
export function statementsAmong(value: unknown, key: string = "", depth: number = 0): string[] {
  if (typeof value === "string") return STATEMENT_FIELD.test(key) ? [value] : [];
  if (typeof value !== "object" || value === null || depth > 4) return [];
  return Object.entries(value).flatMap(([name, one]) =>
    statementsAmong(one, Array.isArray(value) ? key : name, depth + 1)
  );
}
