import { styleText } from "node:util";
import { bareHost, type Host, locate } from "../../core/lib/host.ts";
import { type JsonObject, prettyJson } from "../../core/lib/json.ts";
import { dirname } from "../../core/lib/paths.ts";
import type { Program } from "../../core/program/declaration.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { print } from "../../core/lib/stdio.ts";
import { printable } from "../../core/lib/text.ts";
import { pendingJobs, runJobs } from "../build/build.ts";
import { readManifest } from "../build/manifest.ts";
import { installDir } from "../lib/machine.ts";

export interface Outcome {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** A throwaway home in which the demo builds and runs the real programs. */
export class DemoHome {
  readonly host: Host;

  constructor(readonly home: string) {
    // None of the caller's variables may point a program at their real files.
    this.host = bareHost(home);
  }

  write(path: string, text: string): void {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, text);
  }

  /** Configures and builds a program, and shows all that it is permitted. */
  async install(program: Program, config: JsonObject): Promise<void> {
    this.write(locate(program.config!, this.host), prettyJson(config));
    await this.build(program);
    this.tell(`${program.name} is built with these permissions and no others:`);
    this.show(readManifest(installDir(this.host)).programs[program.name].flags.join("\n"));
  }

  async build(...programs: Program[]): Promise<void> {
    const request = { programs, host: this.host, dir: installDir(this.host), form: "script" } as const;
    await runJobs(await pendingJobs(request), request);
  }

  /** Runs an outside program to set a scene. */
  async execute([command, ...args]: string[]): Promise<void> {
    const env = { HOME: this.home, PATH: Deno.env.get("PATH") ?? "" };
    const { success, stderr } = await new Deno.Command(command, { args, clearEnv: true, env }).output();
    if (!success) throw new Refusal(`${command} failed: ${new TextDecoder().decode(stderr)}`);
  }

  async run(program: Program, args: string[], input: string = ""): Promise<Outcome> {
    const child = new Deno.Command(`${installDir(this.host)}/${program.name}`, {
      args,
      cwd: this.home,
      clearEnv: true,
      env: { HOME: this.home },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    await new Blob([input]).stream().pipeTo(child.stdin);
    const { code, stdout, stderr } = await child.output();
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  }

  /** Hands a guard a call as a client would, and shows its answer. The demo fails if that is not the one told. */
  async attempt(
    story: string,
    guard: Program,
    payload: JsonObject,
    expect: "allowed" | "blocked",
  ): Promise<void> {
    this.tell(story);
    this.show(`${payload.tool_name} ${JSON.stringify(payload.tool_input)}`);
    const { code, stderr } = await this.run(guard, [], JSON.stringify(payload));
    if (code !== (expect === "allowed" ? 0 : 2)) {
      throw new Refusal(`Expected it to be ${expect}; exit ${code}: ${stderr}`);
    }
    this.verdict(expect, code === 0);
    if (stderr) this.show(stderr);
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
