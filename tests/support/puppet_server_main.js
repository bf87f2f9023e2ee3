// `raw` is written with the request's id for ID, `exit` ends it, `linger` makes it outlive its input, and
// `report` asks what it has seen. Otherwise it answers with `text`.
import { jsonLines } from "./clients/json_lines.ts";

const output = Deno.stdout.writable.getWriter();
const write = (line) => output.write(new TextEncoder().encode(`${line}\n`));
const seen = [];
for await (const frame of jsonLines(Deno.stdin.readable)) {
  const { raw, exit, linger, report, text = "" } = frame.params?.arguments ?? {};
  if (seen.length < 100) seen.push(frame);
  if (exit) Deno.exit(exit);
  if (linger) setInterval(() => {}, 1000);
  const result = report
    ? { seen, pid: Deno.pid, env: Deno.env.toObject(), args: Deno.args }
    : { content: [{ type: "text", text }] };
  if (raw !== undefined) await write(raw.replaceAll("ID", JSON.stringify(frame.id)));
  else if (frame.method && "id" in frame) {
    await write(JSON.stringify({ jsonrpc: "2.0", id: frame.id, result }));
  }
}
