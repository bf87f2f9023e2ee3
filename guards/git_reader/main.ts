/** The one program that may run git. It bundles no third-party code. */
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import { linesOf } from "../../core/lib/lines.ts";
import { exitWith } from "../../core/lib/process.ts";
import { takeStamp } from "../../core/lib/stamp.ts";
import { MAX_INPUT_BYTES, print } from "../../core/lib/stdio.ts";
import { VERSION } from "../../core/lib/version.ts";
import type { Questions } from "../../core/git/reader/protocol.ts";
import { answers } from "../../core/git/reader/answers.ts";
import { gitRunner } from "../../core/git/reader/run_git.ts";
import { pageOf } from "../publish/content/lib/page.ts";

const HELP = `Answers a fixed list of read-only questions about git repositories, for the other programs.

Usage: git-reader < questions.jsonl

Each line in is {"id", "ask", "of"}, and each line out is {"id", "answer"} or {"id", "error"}.

Example:
  echo '{"id":1,"ask":"look","of":{"dir":"/srv/site"}}' | git-reader`;

async function reply(line: string, known: Questions): Promise<void> {
  const { id, ask, of } = JSON.parse(line);
  try {
    if (!Object.hasOwn(known, ask)) {
      throw new Refusal(`"ask" must be one of ${Object.keys(known).join(", ")}`);
    }
    print(JSON.stringify({ id, answer: await known[ask as keyof Questions](of) }));
  } catch (error) {
    print(JSON.stringify({ id, error: messageOf(error) }));
  }
}

await exitWith(async () => {
  const [{ executables, env }, args] = takeStamp(Deno.args);
  if (args[0] === "--version") return { code: 0, stdout: `git-reader ${VERSION}` };
  if (args.length > 0) {
    return ["--help", "-h"].includes(args[0]) ? { code: 0, stdout: HELP } : { code: 2, stderr: HELP };
  }
  const known = answers(gitRunner(executables.git, (name) => Deno.env.get(name) || env[name]), pageOf);
  const replies: Promise<void>[] = [];
  for await (const line of linesOf(Deno.stdin.readable, MAX_INPUT_BYTES)) replies.push(reply(line, known));
  await Promise.all(replies);
  return { code: 0 };
}, (error) => ({ code: 2, stderr: `git-reader: ${messageOf(error)}` }));
