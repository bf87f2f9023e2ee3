import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { builtCommand } from "./command.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url)).replace(/\/$/, "");

/** Binaries need Deno's runtime, which is a download, so the suite builds them only when told to. */
export const FORM = Deno.env.get("GATEHOUSE_TEST_FORM") ?? "script";

export const WORKSPACES = ".synthesis/account-routing/workspaces.json";
export const SETTINGS = {
  claude: ".claude/settings.json",
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
  muse: ".config/muse/settings.json",
  copilot: ".copilot/hooks/gatehouse.json",
  opencode: ".config/opencode/plugins/gatehouse.js",
  qwen: ".qwen/settings.json",
  cursor: ".cursor/hooks.json",
};

const decode = (bytes) => new TextDecoder().decode(bytes);

let denoInfo;
const denoDir = () =>
  (denoInfo ??= JSON.parse(
    decode(new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout),
  )).denoDir;

// Deno files its cache under the registry's name, so the checkout needs these to find its packages.
const registry = Object.fromEntries(
  Object.entries(Deno.env.toObject()).filter(([name]) =>
    /^(NPM_CONFIG_REGISTRY|SSL_CERT_FILE|NODE_EXTRA_CA_CERTS|DENO_CERT|DENO_TLS_CA_STORE)$/.test(name)
  ),
);

// Deno looks no further than this variable, so a suite on scripts never waits for the runtime's download.
const noDownload = FORM === "script" ? { DENORT_BIN: "/nonexistent" } : {};

/** Linux runs no file that is open for writing, as a new one is while another test's fork has yet to exec. */
async function started(command) {
  for (let tries = 1;; tries++) {
    try {
      return command.spawn();
    } catch (error) {
      if (tries === 100 || !/Text file busy/.test(error.message)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
}

export async function spawn([command, ...args], { input = "", ...options } = {}) {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" };
  const child = await started(new Deno.Command(command, { args, clearEnv: true, ...pipes, ...options }));
  const isRaw = typeof input === "string" || input instanceof Uint8Array;
  // A program may answer before it has read everything.
  const sent = new Blob([isRaw ? input : JSON.stringify(input)]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  await sent;
  return { code, stdout: decode(stdout), stderr: decode(stderr), all: decode(stdout) + decode(stderr) };
}

/** A throwaway home directory, and ways to run things in it with nothing of the real environment. */
export class Home {
  constructor(name = "home") {
    this.parent = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "gatehouse-test-" }));
    this.dir = join(this.parent, name);
    this.env = { HOME: this.dir, PATH: "/usr/bin:/bin" };
    Deno.mkdirSync(this.dir);
  }

  get denoEnv() {
    return { DENO_DIR: denoDir(), DENO_NO_UPDATE_CHECK: "1", ...registry, ...noDownload };
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.parent, { recursive: true });
  }

  path(name) {
    return name.startsWith("/") ? name : join(this.dir, name);
  }

  mkdir(name) {
    Deno.mkdirSync(this.path(name), { recursive: true });
    return this.path(name);
  }

  write(name, content, mode) {
    this.mkdir(dirname(this.path(name)));
    const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
    Deno.writeFileSync(
      this.path(name),
      content instanceof Uint8Array ? content : new TextEncoder().encode(text),
      { mode },
    );
    return this.path(name);
  }

  read(name) {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(this.path(name)));
  }

  json(name) {
    return JSON.parse(this.read(name));
  }

  run(argv, { env, ...options } = {}) {
    return spawn(argv, { cwd: this.dir, ...options, env: { ...this.env, ...env } });
  }

  /** Deno, with the checkout's packages at hand. */
  deno(args, { env, ...options } = {}) {
    return this.run([Deno.execPath(), ...args], {
      ...options,
      env: { ...this.denoEnv, ...env },
    });
  }

  /** The built command, another `command`, or that of the checkout at `root`. */
  async gatehouse(args, { root, command, env, ...options } = {}) {
    return root
      ? await this.deno(["run", "-A", join(root, "cli/main.ts"), ...args], { env, ...options })
      : await this.run([command ?? await builtCommand(), ...args], {
        ...options,
        env: { ...this.denoEnv, ...env },
      });
  }

  async succeed(args, options) {
    const result = await this.gatehouse(args, options);
    assert.equal(result.code, 0, result.all);
    return result;
  }

  /** Builds a program into `dist` and returns its path. */
  async build(name, options) {
    await this.succeed(["build", "--form", FORM, name], options);
    return this.path(`dist/${name}`);
  }

  /** Exit 3 is a setup that worked, with a step left for the owner. */
  async setup(args, options) {
    const result = await this.gatehouse(["setup", "--form", FORM, ...args], options);
    assert.ok([0, 3].includes(result.code), result.all);
    return result;
  }

  async doctor(options) {
    const { code, stdout, all } = await this.gatehouse(["doctor", "--json"], options);
    assert.match(stdout, /^\{/, all);
    const report = JSON.parse(stdout);
    for (const check of report.checks) {
      assert.ok(check.status === "ok" || check.fix, `no fix for ${check.detail}`);
    }
    const saying = (status) =>
      report.checks.filter((check) => check.status === status).map(({ detail, fix }) => `${detail}: ${fix}`)
        .join("\n");
    return { code, ...report, failures: saying("fail"), todos: saying("todo"), warnings: saying("warn") };
  }

  /** Every file below the home with what would show a rewrite; Deno's own cache is left out. */
  snapshot(dir = this.dir) {
    return [...Deno.readDirSync(dir)].filter(({ name }) => name !== "cache").flatMap(
      ({ name, isDirectory }) => {
        const path = join(dir, name);
        const { ino, mtime, size } = Deno.lstatSync(path);
        return isDirectory ? [path, ...this.snapshot(path)] : [`${path} ${ino} ${mtime.getTime()} ${size}`];
      },
    ).sort();
  }
}

/** A value that is made on first use and shared by a file's tests, with its home removed at the end. */
export function shared(make) {
  let home, made;
  addEventListener("unload", () => home?.[Symbol.dispose]());
  return () => made ??= make(home = new Home());
}

export function fixture(name) {
  return Deno.readTextFileSync(join(ROOT, "tests/fixtures", name));
}

export function cases(name) {
  return fixture(`cases/${name}.jsonl`).trim().split("\n").map((line) => JSON.parse(line));
}
