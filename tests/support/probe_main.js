// Tries each kind of access that its argument describes, and reports how each attempt ended.
const { read, write, run, env, port } = JSON.parse(Deno.args.at(-1));
const attempts = {
  read: () => Deno.readTextFileSync(read),
  write: () => Deno.writeTextFileSync(write, "probe"),
  run: () => new Deno.Command(run, { clearEnv: true }).outputSync(),
  env: () => Deno.env.get(env),
  net: async () => (await Deno.connect({ hostname: "127.0.0.1", port })).close(),
};
const report = {};
for (const [kind, attempt] of Object.entries(attempts)) {
  try {
    await attempt();
    report[kind] = "allowed";
  } catch (error) {
    report[kind] = /^Requires \w+ access/.test(error.message) ? "denied" : error.message;
  }
}
Deno.stdout.writeSync(new TextEncoder().encode(JSON.stringify(report)));
