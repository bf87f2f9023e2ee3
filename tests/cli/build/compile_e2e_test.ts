// Deno 2 adds a program to whatever DENORT_BIN names. With `true` the result cannot run, but shows what was built in.
import assert from "node:assert/strict";
import { ASKING_VARIABLES } from "../../../core/clients/asking.ts";
import { existsSync } from "node:fs";
import { denortZip } from "../../../cli/build/denort.ts";
import { TUNINGS } from "../../../cli/build/tuning.ts";
import { PROGRAMS } from "../../../cli/lib/programs.ts";
import { offline } from "../../support/clients/mod.ts";
import { builtCommand } from "../../support/command.ts";
import { Repo } from "../../support/git.ts";
import { Home, SETTINGS, WORKSPACES } from "../../support/home.ts";
import { loopbackOnly, program, testNeeding } from "../../support/needs.ts";
import { assertBlocked } from "../../support/verdicts.ts";

const GUARD = "account-routing-guard";
const TRUE = { DENORT_BIN: "/usr/bin/true" };
const linux = { missing: Deno.build.os === "linux" ? undefined : "Linux" };

// A program for another platform is the only kind that a build keeps without starting it.
const ELSEWHERE = ["--target", `${Deno.build.arch === "x86_64" ? "aarch64" : "x86_64"}-unknown-linux-gnu`];

/** Deno's record of a binary's options. It follows its length, which takes eight bytes. */
function metadataOf(path) {
  const bytes = Buffer.from(Deno.readFileSync(path));
  const at = bytes.indexOf('{"argv":');
  return JSON.parse(bytes.subarray(at, at + Number(bytes.readBigUInt64LE(at - 8))));
}

/** As flags. Deno always lists the hosts that it may import from, though a binary downloads no code. */
function grantsIn({ permissions: { prompt, allow_import: _, ...lists } }) {
  const given = Object.entries(lists).filter(([, values]) => values !== null);
  const flags = given.map(([name, values]) => `--${name.replace("_", "-")}=${values}`);
  return [...prompt ? [] : ["--no-prompt"], ...flags].sort();
}

function assertCompiled(home, { name, workload = "call" }) {
  const { form, flags, stamp, files } = home.json("dist/manifest.json").programs[name];
  // The dispatcher's binary is behind a launcher.
  const binary = `dist/${Object.keys(files)[0] ?? name}`;
  const metadata = metadataOf(home.path(binary));
  assert.equal(form, "binary");
  assert.deepEqual(grantsIn(metadata), flags.toSorted(), name);
  assert.deepEqual(metadata.argv.map((word) => JSON.parse(word.replace("--built=", ""))), [stamp]);
  const { v8 } = TUNINGS[workload];
  assert.deepEqual(metadata.v8_flags.slice(-v8.length), v8, name);
  const text = home.read(binary);
  const chunks = [...text.matchAll(/(?:import\(|from)"\.\/([\w-]+\.js)"/g)].map(([, chunk]) => chunk);
  assert.deepEqual(chunks.filter((chunk) => !text.includes(`"n":"${chunk}"`)), [], name);
  return chunks.length;
}

testNeeding(
  [linux],
  "Deno 2 compiles every program with its own grants, its stamp and all its code",
  async () => {
    using home = new Home();
    const site = await Repo.create(home, "site");
    home.write(".synthesis/publish-guard/config.json", { auto_deploy_repos: [site.dir] });
    home.write(".agentmesh/adapter/screening.json", { provider: "http://127.0.0.1:8080" });
    const { stderr } = await home.succeed(["build", "--all", ...ELSEWHERE], { env: TRUE });
    assert.match(stderr, /could not be tried here/);
    assert.ok(PROGRAMS.map((one) => assertCompiled(home, one)).reduce((a, b) => a + b) > 100);
    assert.deepEqual(grantsIn(metadataOf(home.path(`dist/${GUARD}`))), [
      `--allow-env=HOME,ACCOUNT_ROUTING_CONFIG,${ASKING_VARIABLES}`,
      `--allow-read=${home.path(WORKSPACES)},${home.path(".gatehouse/requests")}`,
      `--allow-write=${home.path(".gatehouse/requests")}`,
      "--no-prompt",
    ]);
    assert.deepEqual(metadataOf(home.path("dist/screening")).permissions.allow_net, ["127.0.0.1:8080"]);
    assert.ok(metadataOf(home.path("dist/publish-guard")).permissions.allow_read.includes(site.dir));

    const variants = PROGRAMS.filter(({ variant }) => variant?.entry.endsWith("with_mesh.ts"));
    const before = home.json("dist/manifest.json").programs;
    home.write(".agentmesh/adapter/screening.json", { provider: "mesh:screener" });
    const env = { ...TRUE, MESH_URL: "nats://127.0.0.1:4222" };
    await home.succeed(["build", ...variants.map(({ name }) => name), ...ELSEWHERE], { env });
    for (const one of variants) {
      assertCompiled(home, one);
      assert.notEqual(home.json("dist/manifest.json").programs[one.name].code, before[one.name].code);
    }
  },
);

testNeeding([linux], "the variables that setup runs under are not built into a binary", async () => {
  using home = new Home();
  const build = async (env) => {
    await home.succeed(["build", GUARD, ...ELSEWHERE], { env: { ...TRUE, ...env } });
    const metadata = metadataOf(home.path(`dist/${GUARD}`));
    Deno.removeSync(home.path("dist"), { recursive: true });
    return metadata;
  };
  const set = {
    NODE_OPTIONS: `--require=${home.write("preload.cjs", "")}`,
    OTEL_DENO: "true",
    OTEL_EXPORTER_OTLP_PROTOCOL: "console",
    DENO_COMPAT: "1",
    DENO_V8_FLAGS: "--max-lazy",
    DENO_UNSTABLE_SLOPPY_IMPORTS: "1",
  };
  assert.deepEqual(await build(set), await build({}));
});

testNeeding([linux], "a binary that cannot run never replaces a working guard", async () => {
  using home = new Home();
  await home.succeed([
    "setup",
    "--form",
    "script",
    "--workspace",
    "~=dana@acme.example",
    "--client",
    "claude",
  ]);
  const before = home.snapshot();
  for (const DENORT_BIN of ["/usr/bin/true", "/usr/bin/false", `${home.dir}/${SETTINGS.claude}`]) {
    const { code, stderr } = await home.gatehouse(["setup", "--form", "binary"], { env: { DENORT_BIN } });
    assert.ok(code === 2 && stderr.includes(`from ${DENORT_BIN} does not work here`), stderr);
    assert.deepEqual(home.snapshot(), before);
  }
  const { stderr } = await home.succeed(["setup", "--hook", "bare_filename_detector"], { env: TRUE });
  assert.match(stderr, /does not run, so it was not installed[^]*built as scripts/);
  assert.ok(!existsSync(home.path(`.gatehouse/bin/gatehouse-runtime/denort-${Deno.version.deno}`)));
  const input = { tool_name: "send_email", tool_input: {}, cwd: home.dir };
  assertBlocked(await home.run([home.path(`.gatehouse/bin/${GUARD}`)], { input }), "dana@acme.example");
});

const python = program("python3");

testNeeding(
  [loopbackOnly, python],
  "the installed command finds the runtime that Deno has downloaded",
  async () => {
    using home = new Home();
    const zip = home.write(denortZip(".cache/deno"), "");
    Deno.copyFileSync("/usr/bin/true", home.path("denort"));
    await home.run([python.path, "-m", "zipfile", "-c", zip, "denort"]);
    const env = { DENO_DIR: home.path("own cache") };
    const { stderr } = await home.run(offline([await builtCommand(), "build", GUARD]), { env });
    // Only a binary that was made from that copy can answer so.
    assert.match(stderr, /it said "true .*\n.*from Deno's cache in .*\/\.cache\/deno does not work here/);
  },
);
