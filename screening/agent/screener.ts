/** Serves the owner's HTTPS provider to the agents that they list. */
import type { Msg } from "../../core/deps/nats_core.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { loadScreeningConfig } from "../config/mod.ts";
import { type Envelope, inboxOf, MeshError } from "../mesh/envelope.ts";
import { type Link, openLink } from "../mesh/link.ts";
import { INPUT_CAP } from "../mesh/provider.ts";
import { CONNECT_MS, type Handler, log, respond, serve } from "../mesh/service.ts";
import { isMesh, type ScreeningConfig } from "../model/config.ts";
import type { Message } from "../model/message.ts";
import { consult } from "../pipeline/consult.ts";
import { readRequest } from "../pipeline/request.ts";
import { CurrentProvider } from "../providers/mod.ts";

const NO_VERDICT = new MeshError("INTERNAL_ERROR", "The screener's provider gave no verdict.", true);

/** The config is read for each request, so a caller is added or removed without a restart. */
export function servedConfig(host: Host): ScreeningConfig {
  const file = loadScreeningConfig(host);
  if (file.state === "broken") throw new Refusal(`${file.problem}; ${file.fix}`);
  if (file.state === "absent" || !file.value.provider || isMesh(file.value.provider)) {
    const fix = "run `gatehouse setup --provider URL`";
    throw new Refusal(`it serves an HTTPS provider, and ${file.path} names none; ${fix}`);
  }
  return file.value;
}

/** Older agents call it `skill`. */
function offeringIn({ payload }: Envelope): unknown {
  const { skill, offering = skill } = fieldsOf(payload);
  return offering;
}

/** A little less than the caller waits, so that it hears why a message was too long to finish. */
function timeoutFor({ payload }: Envelope, { timeoutMs }: ScreeningConfig): number {
  const requested = fieldsOf(fieldsOf(payload).config).timeout_ms;
  return typeof requested === "number" && requested > 0
    ? Math.min(timeoutMs, Math.ceil(requested * 0.9))
    : timeoutMs;
}

function messageIn(request: Envelope, { callers, offering: served }: ScreeningConfig): Message {
  const { input } = fieldsOf(request.payload);
  if (!callers.includes(request.from)) {
    throw new MeshError("UNAUTHORIZED", "This screener does not serve that agent.");
  }
  if (offeringIn(request) !== served) {
    throw new MeshError("OFFERING_NOT_FOUND", `This agent offers only ${served}.`);
  }
  if ((JSON.stringify(input)?.length ?? 0) > INPUT_CAP) {
    throw new MeshError("CONTEXT_TOO_LARGE", `The limit is ${INPUT_CAP} characters.`);
  }
  try {
    return readRequest(input);
  } catch (error) {
    const why = error instanceof Refusal ? error.message : "It is not a v1 request.";
    throw new MeshError("INPUT_INVALID", why);
  }
}

async function answer(
  request: Envelope,
  { reply }: Msg,
  link: Link,
  provider: CurrentProvider,
): Promise<void> {
  if (offeringIn(request) === "__registry_probe__") {
    return void (reply && await respond(link, reply, request, { status: "completed", output: null }));
  }
  const send = (payload: unknown, failure?: MeshError): Promise<boolean> =>
    respond(link, inboxOf(request.from), request, payload, failure);
  try {
    const served = servedConfig(provider.host);
    const message = messageIn(request, served);
    const config = { ...served, timeoutMs: timeoutFor(request, served), onHold: "hold" as const };
    // The owner's exemptions and stances are about their own mail, so only the provider is asked.
    const [, { outcome, reason, cause, fault, source, detail }] = await Promise.all([
      send({ status: "accepted" }),
      consult(message, config, provider),
    ]);
    // The caller must not take what a sender can cause for an outage.
    if (fault && fault !== "needs_rebuild") {
      throw new MeshError("CONTEXT_TOO_LARGE", "The provider cannot take all of it in time.");
    }
    if (outcome === "exempt") throw new MeshError("INPUT_INVALID", "There is nothing in it to screen.");
    if (outcome === "unscreened") throw new Refusal(cause);
    const output = { screening: "v1", verdict: outcome, reason: reason.slice(0, 2000), provider: source };
    if (!await send({ status: "completed", output: { ...output, detail } })) {
      await send({ status: "completed", output });
    }
  } catch (error) {
    log(`Failed a request from ${request.from}: ${(error as Error).message}`);
    await send({ status: "failed" }, error instanceof MeshError ? error : NO_VERDICT);
  }
}

export async function serveScreener(host: Host): Promise<void> {
  const { callers } = servedConfig(host);
  const [link, provider] = [await openLink(host, "service", CONNECT_MS), new CurrentProvider(host)];
  const { id } = link.identity;
  const caveat = callers.length === 0 ? ', but to nobody until "callers" in screening.json lists them' : "";
  const handle: Handler = (request, message) => answer(request, message, link, provider);
  await serve(link, "screeners", { [inboxOf(id)]: handle }, `Serving as mesh:${id}${caveat}`);
}
