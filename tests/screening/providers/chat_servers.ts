/** Real model servers on loopback, with all their files in a temporary home. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { Daemon } from "../../support/broker.ts";
import { condaProgram } from "../../support/needs.ts";

export const ollama = condaProgram("ollama");
export const llamaServer = condaProgram("llama-server", "llama.cpp");

async function listening(daemon, pattern) {
  const [, address] = await daemon.says(pattern);
  return Object.assign(daemon, { url: `http://${address}` });
}

/** Ollama with these models, each a `file` and the other fields of a request to create it. */
export async function startOllama(home, models) {
  const env = { OLLAMA_HOST: "127.0.0.1:0", OLLAMA_NO_CLOUD: "1", TMPDIR: home.mkdir("tmp"), ...home.env };
  const server = await listening(new Daemon([ollama.path, "serve"], env), /Listening on (127\.0\.0\.1:\d+)/);
  // Only on this signal does it end the processes that run its models.
  server[Symbol.asyncDispose] = () => server.stop("SIGTERM");
  server.post = async (path, body) => {
    const response = await fetch(server.url + path, { method: "POST", body });
    const text = await response.text();
    assert.ok(response.ok, text);
    return text;
  };
  try {
    for (const [model, { file, parameters, ...fields }] of Object.entries(models)) {
      const digest = `sha256:${createHash("sha256").update(file).digest("hex")}`;
      await server.post(`/api/blobs/${digest}`, file);
      const files = { "model.gguf": digest };
      const request = {
        model,
        files,
        parameters: { num_thread: 1, ...parameters },
        stream: false,
        ...fields,
      };
      await server.post("/api/create", JSON.stringify(request));
    }
  } catch (error) {
    await server.stop("SIGTERM");
    throw error;
  }
  return server;
}

export function startLlamaServer(home, file, contextTokens) {
  const args = ["--model", home.write("model.gguf", file), "--ctx-size", `${contextTokens}`, "--offline"];
  const local = ["--host", "127.0.0.1", "--port", "0", "--threads", "1"];
  const daemon = new Daemon([llamaServer.path, ...args, ...local], home.env);
  return listening(daemon, /server is listening on http:\/\/(127\.0\.0\.1:\d+)/);
}
