// `exit` ends it, `linger` makes it outlive its input, and `stubborn` a SIGTERM.
import { jsonLines } from "./clients/json_lines.ts";
import { puppetLines } from "./puppet.js";

const output = Deno.stdout.writable.getWriter();
const write = (line) => output.write(new TextEncoder().encode(`${line}\n`));
const seen = [];
for await (const frame of jsonLines(Deno.stdin.readable)) {
  const { exit, linger, report, stubborn } = frame.params?.arguments ?? {};
  if (seen.length < 100) seen.push(frame);
  if (exit) Deno.exit(exit);
  if (linger) setInterval(() => {}, 1000);
  if (stubborn) Deno.addSignalListener("SIGTERM", () => {});
  const facts = report && { seen, pid: Deno.pid, env: Deno.env.toObject(), args: Deno.args };
  for (const line of puppetLines(frame, facts)) await write(line);
}
