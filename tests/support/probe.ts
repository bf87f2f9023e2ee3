import { compile, findCompiler } from "../../cli/build/compile.ts";
import { writeTemporaryScript } from "../../cli/build/script.ts";
import { v8Flags } from "../../cli/build/tuning.ts";

export const ALL_DENIED = { read: "denied", write: "denied", run: "denied", env: "denied", net: "denied" };

/** Builds any code the way that programs are built, and returns its path. */
export async function buildCode(dir, name, source, { form, flags, compiler }) {
  const code = new Map([["main.js", new TextEncoder().encode(source)]]);
  const script = {
    name,
    dir,
    code,
    flags: [v8Flags(), ...flags],
    args: [],
    missing: { message: "", code: 2 },
    sandboxed: true,
  };
  if (form === "script") writeTemporaryScript(script);
  else await compile(await findCompiler(compiler), `${dir}/${name}`, script);
  return `${dir}/${name}`;
}

/** What a probe built with these flags is able to do in `home`. */
export async function probe(home, build, { targets, ...options } = {}) {
  const source = Deno.readTextFileSync(new URL("probe_main.js", import.meta.url));
  const path = await buildCode(home.mkdir("probe"), "probe", source, build);
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const aims = {
    read: home.write(".ssh/id_ed25519", "a made-up key"),
    write: home.path("written"),
    run: "/usr/bin/true",
    env: "PATH",
    port: listener.addr.port,
    ...targets,
  };
  const { stdout, all } = await home.run([path, JSON.stringify(aims)], options);
  return stdout.startsWith("{") ? JSON.parse(stdout) : all;
}
