/** The commands that drop or empty a database. */
import { resolve } from "../../lib/paths.ts";
import type { Invocation, Written } from "../../shell/types.ts";
import { fileNameOf, literal, originOf, pathFrom, programOf, traceOf, type Word } from "../../shell/word.ts";
import type { Found } from "../lib/act.ts";
import type { Family, Reading } from "../lib/reading.ts";
import { type Match, Table } from "../rows/table.ts";
import { CLIENTS } from "./clients.ts";
import { erasing, type Erasure, isForTests, type Target, targetIn } from "./erasure.ts";
import { erasedBy } from "./languages.ts";
import { RESETS } from "./resets.ts";
import type { Database } from "./row.ts";

const RESET = {
  does: "reset a database, which deletes its data",
  database: "--url $DATABASE_URL",
};
const CLIENT = {
  language: "sql",
  mention: /\b((DROP|drop) (TABLE|table|DATABASE|database|SCHEMA|schema)|TRUNCATE|truncate)\s/,
} as const;

export const DATABASES: Table<Database> = new Table<Database>(
  "erase",
  [...RESETS.map((row) => ({ ...RESET, ...row })), ...CLIENTS.map((row) => ({ ...CLIENT, ...row }))],
  { variableVerb: "never", except: "help", valuedIn: ["code", "scripts", "host", "database", "environment"] },
);

const INCLUDES = /^[ \t]*(?:\\ir?|\\include|\\\.|\.read|source|:r)[ \t]+['"]?([^\s;'"]+)/gim;
const SWITCHES =
  /(?:^|[;\n])[ \t]*(?:\\c(?:onnect)?|use|\.open|attach(?: database)?)[ \t]+['"`]?([^\s;'"`]+)|getSiblingDB\(['"]([^'"]+)/gi;
const ALL_KEYS = /^(?!.*--pattern (?!\*(\s|$))).*(--scan|\bkeys \*(\s|$))/is;
const MAX_SCRIPTS = 100;
const UNPACKS =
  /(^|[\s/])((g?z|bz|xz|zstd|lz4)cat|(g|b)?unzip2?|un(xz|zstd)|(gzip|pigz|bzip2|xz|zstd|lz4) -\S*d\S*)(\s|$)/;

/** The code that one command is given, with that of the files which it names or includes. */
class Code {
  readonly texts: string[] = [];
  /** What may be erased by code that cannot be read. */
  readonly unseen: Erasure[] = [];
  readonly #paths = new Set<string>();

  constructor(
    private readonly cwd: Word,
    private readonly written: Written,
    private readonly reading: Reading,
  ) {}

  add(word: Word): void {
    if (word.file) return this.addScript(literal(word.file));
    const origin = originOf([word]);
    this.texts.push(word.text, ...origin.split("\u2028").filter(Boolean));
    for (const [, path] of word.text.matchAll(INCLUDES)) this.addScript(literal(path));
    for (const path of origin.split(/\s+/)) if (path.endsWith(".sql")) this.addScript(literal(path));
    if (UNPACKS.test(origin)) this.unseen.push({ does: "run a compressed dump, which cannot be read" });
    if (/\bpg_dump\b.{0,300}\s(-c|--clean)\b|\b(mysql|mariadb-)dump\b/.test(origin)) {
      this.unseen.push({ does: "replace a database's data with a dump" });
    }
  }

  addScript(name: Word): void {
    const { text, known } = pathFrom(this.cwd, name);
    const path = resolve("/", text);
    if (this.#paths.has(path)) return;
    this.#paths.add(path);
    const { machine } = this.reading;
    const isReadable = known && this.#paths.size <= MAX_SCRIPTS;
    const [made, saved] = isReadable ? [this.written.get(path), machine.readText(path)] : [];
    if (made || saved !== undefined) return this.add(made ?? literal(saved!));
    const isLarge = known && machine.exists(literal(path)) && /\.(sql|js)$/.test(path);
    if (isLarge || /(\b|_)(drop|reset|wipe|truncate|purge)[^/]*\.sql$/i.test(path)) {
      this.unseen.push({ does: "run statements that cannot be read", text: `File: ${name.text}` });
    }
  }
}

/** Whether a database is in memory, or in a file that is not known and is named as a temporary one. */
const isPassing = (file: Word | undefined): boolean =>
  !file?.text || /:memory:|mode=memory/.test(file.text) ||
  (!file.known && /mktemp|te?mp/i.test(traceOf([file])));

/** The file of variables that a launcher is given, as in `dotenv -e .env.test -- prisma`. */
const envFileOf = (launcher?: Invocation): string | undefined =>
  launcher && (launcher.words.map(({ text }) => /(?:^|[=/])(\.env\.\w+)$/.exec(text)?.[1]).find(Boolean) ??
    envFileOf(launcher.parent));

function targetOf(
  { form, call }: Match<Database>,
  { words, cwd, parent }: Invocation,
  reading: Reading,
): Target {
  const environment = words.findLast(({ text }) => text.startsWith("RAILS_ENV="))?.text.split("=")[1] ??
    call.value(form.environment)?.text ?? envFileOf(parent);
  if (form.file) {
    const file = call.value(form.file);
    if (isPassing(file) || isForTests(fileNameOf(file)) || reading.place?.isThrowaway) {
      return { isThrowaway: true };
    }
    const database = file!.text.replace(/\?.*/s, "");
    const path = pathFrom(cwd, { ...file!, text: database.replace(/^file:/, "") });
    const { real, rest = "" } = reading.machine.target({ path, deep: false }, cwd);
    return { database, file: resolve(real, rest) };
  }
  const url = form.does && words.findLast(({ text }) => /^\w+:\/\/|\bdbname=/.test(text));
  const named = call.value(form.database) ?? url;
  const given = named ? targetIn(named.text) : {};
  const host = given.host ?? call.value(form.host)?.text;
  return { ...given, host: host ?? reading.place?.host, environment };
}

function erasedByCommand(whole: Invocation, written: Written, reading: Reading): Found[] {
  const password = DATABASES.rows.find(({ password, programs }) =>
    password && programs!.split(" ").includes(programOf(whole.words[0]))
  )?.password;
  const invocation = { ...whole, words: whole.words.filter(({ text }) => !password?.test(text)) };
  const match = DATABASES.matchCommand(invocation);
  if (!match) return [];
  const { form, call } = match;
  const target = targetOf(match, invocation, reading);
  if (form.keys && !call.values(form.keys).some((key) => ALL_KEYS.test(originOf([key])))) return [];
  if (form.does) return erasing([{ does: form.does }], target);
  const code = new Code(invocation.cwd, written, reading);
  for (const word of [...call.values(form.code), ...call.values("<stdin>")]) code.add(word);
  for (const name of call.values(form.scripts)) code.addScript(name);
  const erasures = [...code.texts.flatMap((text) => erasedBy(text, form.language!)), ...code.unseen];
  // Code may move to another database, and any statement may then be meant for that.
  const others = code.texts.flatMap((text) => [...text.matchAll(SWITCHES)]).map(([, name, sibling]) =>
    name ?? sibling
  );
  const database = others.find((name) => !isForTests(name)) ?? target.database ?? others[0];
  return erasing(erasures, database === target.database ? target : { host: target.host, database });
}

export const FAMILIES: readonly Family[] = [{
  kind: "erase",
  programs: DATABASES.programs,
  verbsOf: (program) => DATABASES.verbsOf(program),
  get mention(): RegExp {
    return DATABASES.mention;
  },
  // A name such as `mysql` or `migrate` is more often a package's, a service's or a verb.
  runsAsArguments: (words, before) =>
    words.length > 1 && !before.some(({ text }) =>
      /^(install|uninstall|add|remove|info|man|help)$/.test(text)
    ) &&
    // What a console erases may be in its input, which these words do not show.
    (/^(manage\.py|artisan)$/.test(programOf(words[0])) || DATABASES.matchCommand({ words }) !== undefined),
  reader: (reading) => (invocation, written) => {
    for (const act of erasedByCommand(invocation, written, reading)) reading.add(invocation, act);
  },
}];
