import { styleText } from "node:util";
import $, { type CommandBuilder } from "../../core/deps/dax.ts";
import { DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { bareHost, type Host, locate } from "../../core/lib/host.ts";
import { type JsonObject, prettyJson } from "../../core/lib/json.ts";
import { dirname } from "../../core/lib/paths.ts";
import type { Program } from "../../core/program/declaration.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { print } from "../lib/terminal.ts";
import { printable } from "../../core/lib/text.ts";
import { pendingJobs, runJobs } from "../build/build.ts";
import { readManifest } from "../build/manifest.ts";
import { installDir } from "../lib/machine.ts";

export type Outcome = "allowed" | "blocked";

/** A throwaway home in which the demo builds and runs the real programs. */
export class DemoHome {
  readonly host: Host;

  constructor(readonly home: string) {
    // None of the caller's variables may point a program at their real files.
    this.host = { ...bareHost(home), installedPrograms: [] };
  }

  write(path: string, text: string): void {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, text);
  }

  configure(program: Program, config: JsonObject): void {
    this.write(locate(program.config!, this.host), prettyJson(config));
  }

  /** Configures and builds a program, and shows all that it is permitted. */
  async install(program: Program, config: JsonObject): Promise<void> {
    this.configure(program, config);
    await this.build(program);
    this.tell(`${program.name} is built with these permissions and no others:`);
    this.show(readManifest(installDir(this.host)).programs[program.name].flags.join("\n"));
  }

  async build(...programs: Program[]): Promise<void> {
    const request = { programs, host: this.host, dir: installDir(this.host), form: "script" } as const;
    await runJobs(await pendingJobs(request), request);
  }

  #command(line: string[]): CommandBuilder {
    return $`${line}`.cwd(this.home).clearEnv().env("HOME", this.home).quiet().noThrow();
  }

  async git(args: string[]): Promise<void> {
    const { code, stderr } = await this.#command(["git", ...args]).env("PATH", Deno.env.get("PATH"));
    if (code !== 0) throw new Refusal(`git failed: ${stderr}`);
  }

  run(program: Program, args: string[], input: string = ""): CommandBuilder {
    return this.#command([`${installDir(this.host)}/${program.name}`, ...args]).stdinText(input);
  }

  /** Hands a guard a call as a client would, and shows its answer. The demo fails if that is not the one told. */
  async attempt(story: string, guard: Program, payload: JsonObject, expect: Outcome): Promise<void> {
    this.tell(story);
    this.show(`${payload.tool_name} ${JSON.stringify(payload.tool_input)}`);
    const { code, stderr } = await this.run(guard, [], JSON.stringify(payload));
    if (code !== (expect === "allowed" ? 0 : 2)) {
      throw new Refusal(`Expected it to be ${expect}; exit ${code}: ${stderr}`);
    }
    this.verdict(expect, code === 0);
    if (stderr) this.show(stderr);
  }

  /** The same for a call that goes to the owner. It shows the text of the client's dialog. */
  async ask(story: string, guard: Program, payload: JsonObject): Promise<void> {
    this.tell(story);
    this.show(`${payload.tool_name} ${JSON.stringify(payload.tool_input)}`);
    const { stdout, stderr } = await this.run(
      guard,
      ["--client", DEFAULT_CLIENT.name],
      JSON.stringify(payload),
    );
    const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout || "{}").hookSpecificOutput ??
      {};
    if (permissionDecision !== "ask") throw new Refusal(`Expected a question: ${stdout}${stderr}`);
    print(`  ${styleText("yellow", "ASKED")}`);
    this.show(permissionDecisionReason);
  }

  verdict(word: string, isLetThrough: boolean): void {
    print(`  ${styleText(isLetThrough ? "green" : "red", word.toUpperCase())}`);
  }

  tell(story: string): void {
    print(`\n${story}`);
  }

  show(text: string): void {
    for (const line of text.trimEnd().replaceAll(this.home, "~").split("\n")) {
      print(`  ${styleText("dim", printable(line))}`);
    }
  }
}
