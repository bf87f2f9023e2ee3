// Preloaded into the command. After each rename it records the files that WATCHED lists, as a kill would leave them.
const [log, ...paths] = JSON.parse(Deno.env.get("WATCHED"));
const rename = Deno.renameSync;
Deno.renameSync = (from, to) => {
  rename(from, to);
  Deno.writeTextFileSync(log, JSON.stringify(paths.map(Deno.readTextFileSync)) + "\n", { append: true });
};
