/** The owner's answer at their own terminal. */
import { Refusal } from "../lib/errors.ts";
import type { Host } from "../lib/host.ts";
import { quoted } from "../lib/text.ts";
import { granted, isWaiting, type Request } from "./request.ts";
import { readRequests, withStore } from "./store.ts";

function waiting(id: string, requests: readonly Request[]): Request {
  const request = requests.find((one) => one.id === id && isWaiting(one));
  if (request) return request;
  throw new Refusal(
    `No request ${quoted(id)} is waiting. It may have been answered, replaced or left for over a day. ` +
      "Have the agent try again for a new one.",
  );
}

/** Grants a request if the owner, who is shown it by `confirms`, says yes. */
export async function approveRequest(
  id: string,
  host: Host,
  confirms: (request: Request) => Promise<boolean>,
): Promise<Request> {
  if (!await confirms(waiting(id, readRequests(host)))) throw new Refusal("Nothing was approved.");
  return await withStore(host, ({ requests, save }) => {
    const request = granted(waiting(id, requests), "terminal");
    save(request);
    return request;
  });
}
