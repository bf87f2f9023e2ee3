/** From a handle to an agent's id, on the registrar's word and against what was pinned. */
import { Refusal } from "../../core/lib/errors.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { quoted } from "../../core/lib/text.ts";
import type { Deadline } from "../providers/lib/deadline.ts";
import { exchangeOnce, type Reply } from "../providers/lib/http.ts";
import { pin } from "./pins.ts";
import { AGENT_ID, registrarUrl } from "./settings.ts";
import { isSignature } from "./signatures.ts";

const EXPIRY_SLACK_MS = 60_000;
const listOf = (value: unknown): unknown[] => Array.isArray(value) ? value : [];

export async function resolveHandle(handle: string, deadline: Deadline, host: UserEnv): Promise<string> {
  const registrar = registrarUrl(host);
  const get = (path: string): Promise<Reply> =>
    exchangeOnce(new URL(registrar.href.replace(/\/*$/, path)), {}, deadline);
  const [found, listing] = await Promise.all([
    get(`/api/resolve?handle=${encodeURIComponent(handle)}`),
    get("/api/registrar-key"),
  ]);
  const refuse = (why: string): Refusal =>
    new Refusal(`the handle ${quoted(handle)} cannot be resolved: ${why}`);
  if (found.status === 404) throw refuse(`${registrar.host} does not know it`);
  if (found.status !== 200 || listing.status !== 200) {
    throw refuse(`${registrar.host} answered HTTP ${Math.max(found.status, listing.status)}`);
  }

  const { card, registrar_key: key, registrar_sig: signature } = fieldsOf(found.body);
  const { keys, key_set } = fieldsOf(listing.body);
  const listed = [...listOf(keys), ...listOf(key_set)].map((entry) =>
    typeof entry === "string" ? entry : fieldsOf(entry).key
  );
  if (typeof key !== "string" || !listed.includes(key)) {
    throw refuse("its card is signed with a key that the registrar does not list");
  }
  if (!await isSignature(signature, "base64", key, "", card)) throw refuse("its card's signature is wrong");
  const { handle: named, expires_at, endpoints } = fieldsOf(card);
  if (expires_at != null && !(Date.now() - Date.parse(String(expires_at)) <= EXPIRY_SLACK_MS)) {
    throw refuse("its card has expired");
  }
  if (typeof named !== "string" || named.toLowerCase() !== handle.toLowerCase()) {
    throw refuse("the card is for another handle");
  }
  const id = listOf(endpoints).map(fieldsOf).find(({ protocol }) => protocol === "agentmesh")?.agent_id;
  if (typeof id !== "string" || !AGENT_ID.test(id)) throw refuse("its card names no agent");

  await pin(registrar.origin, key, host, (pinned) => listed.includes(pinned));
  await pin(handle.toLowerCase(), id, host);
  return id;
}
