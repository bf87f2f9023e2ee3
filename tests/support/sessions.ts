import { fixture } from "./home.ts";

/**
 * Puts a client's recorded session in a home, and returns its files, the main agent's first. In each, the agent runs
 * `ls missing`, reads a mail, writes site/made.txt, and starts a sub-agent that writes site/sub.txt.
 */
export function recordedSession(home, client) {
  const text = fixture(`sessions/${client}.jsonl`).replaceAll("/home/dana", home.dir);
  if (client === "gemini") home.write(".gemini/tmp/site/.project_root", home.path("site"));
  const files = text.split(/^(?=\{"file":)/m).map((part) => {
    const cut = part.indexOf("\n") + 1;
    return home.write(JSON.parse(part.slice(0, cut)).file, part.slice(cut));
  });
  return files.sort((a, b) => a.split("/").length - b.split("/").length);
}

/** The fields by which a payload names that session. */
export function sessionFields(client, [path]) {
  return client === "copilot" ? { session_id: path.split("/").at(-2) } : { transcript_path: path };
}

export const WITH_HISTORY = ["claude", "codex", "gemini", "qwen", "copilot"];
