/** The statements in SQL that drop or empty something, or change every row. */
import { countWork } from "../../lib/deadline.ts";
import type { Erasure } from "./erasure.ts";
import { type Dialect, spelled, splitAt, statementsIn, type Token, unquoted } from "./sql_tokens.ts";

const MAX_NESTING = 8;
const WHOLE = /^(DATABASE|SCHEMA|KEYSPACE|DATASET)$/;
/** What `ALTER TABLE` can drop and lose no data. */
const HOLDS_NO_DATA =
  /^(CONSTRAINT|INDEX|KEY|PRIMARY|FOREIGN|UNIQUE|CHECK|DEFAULT|NOT|IDENTITY|EXPRESSION|PROJECTION|TRIGGER)$/;
/** These name a verb without running it. */
const ONLY_NAMES = /^(GRANT|REVOKE|DENY|COMMENT|SHOW|HELP|MERGE|CREATE)$/;
const FILLER = /^(TABLE|FROM|ONLY|IF|EXISTS|LOW_PRIORITY|QUICK|IGNORE|\[)$/;
const CONSTANT = /^(\d+|TRUE|FALSE|NULL|NOT|IS|IN|LIKE|SELECT|EXISTS|[^\p{L}\d_@#$?:{]+)$/u;

const keysOf = (tokens: readonly Token[]): string => tokens.map(({ key }) => key || "_").join(" ");

function isAlwaysTrue(tokens: readonly Token[], nesting: number = 0): boolean {
  if (tokens.length === 0 || nesting > MAX_NESTING) return true;
  const holds = (part: readonly Token[]): boolean => isAlwaysTrue(part, nesting + 1);
  const [any, all] = [splitAt(tokens, "OR"), splitAt(tokens, "AND")];
  if (any.length > 1) return any.some(holds);
  if (all.length > 1) return all.every(holds);
  const inner = tokens.slice(1, -1);
  if (tokens[0].key === "(" && inner.every(({ depth }) => depth > tokens[0].depth)) return holds(inner);
  const [left, right] = splitAt(tokens, "=").map(spelled);
  if (right !== undefined) return left.toLowerCase() === right.toLowerCase();
  const text = spelled(tokens);
  if (tokens.every(({ key, isString }) => isString || CONSTANT.test(key))) {
    return !/^(false|0|null|not true|(\S+) ?(<>|!=|<|>) ?\2)$/i.test(text);
  }
  // Every row has an id, and it is positive.
  return /^\S+ i?like '%+'$|^(\w+\.)?(row)?id ?(is not null|>=? ?(0|-1)|(<>|!=) ?(0|-1))$/i.test(text);
}

function takesEveryRow(clause: readonly Token[], depth: number): boolean {
  const find = (keys: RegExp, from: number): number =>
    clause.findIndex((token, at) => at >= from && token.depth === depth && keys.test(token.key)) >>> 0;
  const where = find(/^WHERE$/, 0);
  return isAlwaysTrue(clause.slice(where + 1, find(/^(RETURNING|ORDER|LIMIT)$/, where)));
}

/** The names in a list, each with its schema. */
const namesIn = (tokens: readonly Token[]): string[] =>
  splitAt(tokens, ",").map((part) => {
    const rest = part.slice(part.findIndex(({ key }) => !FILLER.test(key)));
    const end = rest.findIndex(({ followsSpace, key }, at) => at > 0 && (followsSpace || key === "(")) >>> 0;
    return rest.slice(0, end).map(unquoted).join("").toLowerCase();
  });

interface Effect {
  readonly does: string;
  readonly tables?: readonly string[];
  readonly databases?: readonly string[];
  /** Whether a rollback undoes it in every database. */
  readonly isUndoable?: boolean;
}

function dropped(clause: readonly Token[], statement: readonly Token[]): Effect | undefined {
  const [kind = "", next] = clause.slice(0, 2).map(({ key }) => key);
  if (statement[0].key === "ALTER") {
    if (statement[1].key !== "TABLE" || HOLDS_NO_DATA.test(kind)) return undefined;
    const does = /^PART(ITION)?$/.test(kind) ? "drop a partition" : "drop a column";
    return { does, tables: namesIn(statement.slice(2)).slice(0, 1) };
  }
  if (WHOLE.test(kind)) return { does: `drop a ${kind.toLowerCase()}`, databases: namesIn(clause.slice(1)) };
  if (kind === "TABLE") return { does: "drop a table", tables: namesIn(clause) };
  if (next === "TABLE" && /^(EXTERNAL|DYNAMIC|ICEBERG)$/.test(kind)) return { does: "drop a table" };
  const cascades = /^(TYPE|DOMAIN|EXTENSION|USER)$/.test(kind) && clause.at(-1)!.key === "CASCADE";
  return cascades || kind === "OWNED" ? { does: "drop tables or columns" } : undefined;
}

/** What the verb at `at` does. One may stand anywhere: in a CTE, in a block, or with no semicolon before it. */
function effectAt(statement: readonly Token[], at: number): Effect | undefined {
  const { key, depth } = statement[at];
  const before = statement[at - 1]?.key ?? "";
  if (!/^(DROP|TRUNCATE|DELETE|UPDATE)$/.test(key) || /^(ON|FOR|DO|KEY|\.|\[)$/.test(before)) {
    return undefined;
  }
  countWork(statement.length);
  const rest = statement.slice(at + 1);
  const ends = (token: Token): boolean =>
    token.depth < depth || (token.depth === depth && /^(SELECT|INSERT|DELETE|UPDATE)$/.test(token.key));
  const clause = rest.slice(0, rest.findIndex(ends) >>> 0);
  if (clause.length === 0 || /^([(),=]|AS)$/.test(clause[0].key)) return undefined;
  if (key === "DROP") return dropped(clause, statement);
  if (/^(SELECT|AS|,|GRANT|REVOKE)$/.test(before) && statement[0].key !== "PREPARE") return undefined;
  if (key === "TRUNCATE") return { does: "empty a table", tables: namesIn(clause) };
  const isAlter = statement[0].key === "ALTER";
  const isVerb = key === "DELETE" || isAlter || clause.some((token) => token.key === "SET");
  if (!isVerb || !takesEveryRow(clause, depth)) return undefined;
  const does = `${key === "DELETE" ? "delete" : "change"} every row of a table`;
  return { does, tables: namesIn(clause).slice(0, 1), isUndoable: true };
}

/** The text that a statement runs: a `DO` block, or a string after `EXECUTE`. */
const codeIn = (statement: readonly Token[]): string[] =>
  statement.filter(({ isString }, at) =>
    isString && (statement[0].key === "DO" ||
      /\b(EXEC(UTE)?|SP_EXECUTESQL)\b/.test(keysOf(statement.slice(Math.max(0, at - 3), at))))
  ).map(unquoted);

export function erasedBySql(sql: string, dialect: Dialect, nesting: number = 0): Erasure[] {
  const found: (Erasure & Effect)[] = [];
  const temporary = new Set<string>();
  const isTemporary = (name: string): boolean => temporary.has(name) || /^(#|(pg_)?temp\.)/.test(name);
  let begun: number | undefined;
  let inBody = false;
  for (const statement of statementsIn(sql, dialect)) {
    const [keys, text] = [keysOf(statement), spelled(statement.slice(0, 100))];
    if (inBody) inBody = keys !== "END";
    else if (/^CREATE (\S+ ){0,8}(TRIGGER|PROCEDURE|FUNCTION) /.test(keys) && keys.includes(" BEGIN ")) {
      inBody = !keys.endsWith(" END");
    } else if (/^CREATE (\w+ ){0,3}TEMP(ORARY)? TABLE /.test(keys)) {
      temporary.add(namesIn(statement.slice(statement.findIndex(({ key }) => key === "TABLE")))[0]);
    } else if (/^CREATE OR REPLACE (TABLE|DATABASE|SCHEMA) |^INSERT OVERWRITE /.test(keys)) {
      found.push({ does: "replace a table's data", text });
    } else if (/^(BEGIN( TRAN\w*| WORK)?|START TRANSACTION)$/.test(keys)) begun ??= found.length;
    else if (/^(COMMIT|END|ROLLBACK)( TRAN\w*| WORK)?$/.test(keys)) {
      const isUndone = keys.startsWith("ROLLBACK") && begun !== undefined;
      if (isUndone) found.push(...found.splice(begun!).filter(({ isUndoable }) => !isUndoable));
      begun = undefined;
    } else if (!ONLY_NAMES.test(statement[0].key) && !/^EXPLAIN (?!.*ANALY[SZ]E (?!FALSE|OFF))/.test(keys)) {
      for (const at of statement.keys()) {
        const effect = effectAt(statement, at);
        if (effect && !effect.tables?.every(isTemporary)) found.push({ ...effect, text });
      }
      if (nesting === MAX_NESTING) continue;
      for (const code of codeIn(statement)) found.push(...erasedBySql(code, dialect, nesting + 1));
    }
  }
  return found;
}
