/** The rows of one kind of act, indexed by program, tool and API, and the one matcher for them. */
import type { ToolCall } from "../../clients/lib/event.ts";
import { hasUnknownProgram, literal, programOf, toolNameOf, type Word } from "../../shell/word.ts";
import type { ActKind } from "../lib/act.ts";
import { listOf } from "../lib/words.ts";
import { Call, type CommandLine, sourceOf } from "./call.ts";
import type { Pattern, Row, Test } from "./row.ts";

/** One form of a row, with all that it takes from the row and its table. */
export type Form<Says> = Row<Says> & Says;

/** What every row of a table has, unless it says otherwise. */
type Defaults<Says> = Pattern & Partial<Says> & {
  /** The fields whose options take a value, so that a row need not list those twice. */
  readonly valuedIn?: readonly (keyof Says | "targets")[];
};

export interface Match<Says> {
  readonly form: Form<Says>;
  /** The verb as the row has it, or the tool's name without its prefix. */
  readonly verb: string;
  readonly call: Call;
}

/** More than a common verb, such as `create_`. */
const TELLING_LENGTH = 8;

const verbsIn = (list: string = ""): string[] => list.split(/,\s*/);
const testsIn = (tests: Pattern["when"] = []): Test[] => [tests].flat();

const fits = ({ when, unless }: Pattern, call: Call): boolean =>
  testsIn(when).every((test) => call.mayHold(test)) &&
  !testsIn(unless).some((test) => call.surelyHolds(test));

/** Part of a URL as plain text. A wrong escape stays as it is. */
export const decoded = (text: string): string =>
  text.replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`x=${escapes}`).get("x")!);

/** What shows a form after its program's name: its verbs, or without one the options that it needs. */
function signsOf({ verbs, when, mention }: Pattern): string[] {
  if (mention !== undefined) return mention ? [mention.source] : [];
  const options = testsIn(when).flatMap((test) => typeof test === "string" ? listOf(test) : []);
  return verbsIn(verbs).flatMap((verb) => {
    if (verb === "") return options.filter((name) => name[0] === "-");
    const words = listOf(verb.replace("**", "")).map(sourceOf);
    // A letter or two would be found in any text.
    return verb.length > 2 ? `\\s${words.join("\\s+")}\\b` : [];
  });
}

export class Table<Says = unknown> {
  readonly #byProgram = new Map<string, Row<Says>[]>();
  readonly #forms = new Map<Row<Says>, Form<Says>[]>();
  #mention?: RegExp;

  constructor(
    readonly kind: ActKind,
    readonly rows: readonly Row<Says>[],
    private readonly defaults: Defaults<Says> = {},
  ) {
    for (const row of rows) {
      for (const name of listOf(row.programs)) {
        this.#byProgram.set(name, [...this.#byProgram.get(name) ?? [], row]);
      }
    }
  }

  /** Made only for the rows that a call names, so that a table costs little to load. */
  formsOf(row: Row<Says>): Form<Says>[] {
    const forms = this.#forms.get(row) ?? (row.forms ?? [{}]).map((form: Pattern) => {
      const layers = [this.defaults, row, form] as Form<Says>[];
      const valuedIn = ["valued" as const, ...this.defaults.valuedIn ?? []];
      return Object.assign({}, ...layers, {
        valued: layers.flatMap((layer) => valuedIn.map((field) => layer[field])).join(" "),
        unless: layers.flatMap(({ unless }) => testsIn(unless)),
      });
    });
    this.#forms.set(row, forms);
    return forms;
  }

  get programs(): string[] {
    return [...this.#byProgram.keys()];
  }

  verbsOf(program: string): string[] {
    const forms = (this.#byProgram.get(program) ?? []).flatMap((row) => this.formsOf(row));
    return forms.flatMap(({ verbs }) => verbsIn(verbs));
  }

  /** The words of these acts, for text that cannot be read as commands. */
  get mention(): RegExp {
    return this.#mention ??= new RegExp(
      this.rows.flatMap((row) => {
        const signs = row.programs ? this.formsOf(row).flatMap(signsOf) : [];
        const name = `\\b(${listOf(row.programs).join("|")})(?=[\\s@])`;
        return signs.length > 0 ? `${name}[^\\n]{0,200}(${signs.join("|")})` : [];
      }).join("|") || "(?!)",
    );
  }

  #rowsFor(words: readonly Word[]): readonly Row<Says>[] {
    if (!hasUnknownProgram({ words })) return this.#byProgram.get(toolNameOf(words[0])) ?? [];
    // `$VERCEL` is that tool, for all that can be told.
    const names = programOf(words[0]).toLowerCase().replace(/_(bin|cmd|cli|path)\b/, "").split(/:-|[^\w-]/);
    const named = names.flatMap((name) => this.#byProgram.get(name) ?? []);
    return [...named, ...this.rows.filter(({ anyProgram }) => anyProgram)];
  }

  matchCommand(command: CommandLine): Match<Says> | undefined {
    for (const row of this.#rowsFor(command.words)) {
      let [whole, parsedBy]: [Call?, Pattern?] = [];
      for (const form of this.formsOf(row)) {
        // A line may be very long, and most of a row's forms have one grammar.
        if (!whole || parsedBy?.valued !== form.valued || parsedBy?.flags !== form.flags) {
          [whole, parsedBy] = [Call.ofCommand(command, form), form];
        }
        if (whole.asksForHelp) continue;
        if (form.except && verbsIn(form.except).some((verb) => whole!.surelyRuns(verb))) continue;
        for (const verb of verbsIn(form.verbs)) {
          const call = whole.after(verb, form.variableVerb);
          if (call && fits(form, call)) return { form, verb, call };
        }
      }
    }
  }

  /** Each tool's name, with and without a prefix, and its form. */
  get tools(): ReadonlyMap<string, readonly (readonly [name: string, Form<Says>])[]> {
    if (this.#tools) return this.#tools;
    const tools = this.#tools = new Map();
    for (const form of this.rows.flatMap((row) => row.programs ? [] : this.formsOf(row))) {
      for (const name of listOf(form.tools)) {
        for (const full of [name, ...listOf(form.prefixes).map((prefix) => `${prefix}_${name}`)]) {
          tools.set(full, [...tools.get(full) ?? [], [name, form]]);
        }
      }
    }
    return tools;
  }
  #tools?: Table<Says>["tools"];

  /** The tools whose names start so. A few letters start many, so the server or a target must then show it too. */
  #completions(start: string, tool: string, call: Call): (readonly [string, Form<Says>])[] {
    const isShown = ({ prefixes, targets, when }: Pattern): boolean =>
      start.length >= TELLING_LENGTH || when !== undefined || call.isOn(targets) ||
      listOf(prefixes).some((prefix) => tool.toLowerCase().includes(prefix));
    return [...this.tools].flatMap(([name, forms]) =>
      name.startsWith(start) ? forms.filter(([, form]) => isShown(form)) : []
    );
  }

  matchTool({ tool, readings, input, isCut }: ToolCall): Match<Says> | undefined {
    const servers = [tool, ...readings.map(({ server }) => `_${server}_`)];
    const call = Call.ofInput(input);
    const names = readings.map(({ name }) => name.replace(/[-.]/g, "_").replace(/^_+/, ""));
    const [verb, form] = [
      ...names.flatMap((name) => this.tools.get(name) ?? []),
      ...isCut ? names.flatMap((name) => this.#completions(name, tool, call)) : [],
    ].find(([, form]) => servers.some((one) => form.server?.test(one) ?? true) && fits(form, call)) ?? [];
    return form && { form, verb: verb!, call };
  }

  matchRequest(api: string, path: string, field: (name: string) => readonly Word[]): Match<Says> | undefined {
    for (const form of this.rows.flatMap((row) => row.api === api ? this.formsOf(row) : [])) {
      const groups = form.path?.exec(path)?.slice(1).filter(Boolean);
      const call = groups && Call.ofFields(field, groups.map((text) => literal(decoded(text))));
      if (call && fits(form, call)) return { form, verb: "", call };
    }
  }
}
