/** A broker answers a message that its permissions forbid with an error of the connection's, and nothing else. */
import { type NatsConnection, PermissionViolationError } from "../../core/deps/nats_core.ts";
import { quoted } from "../../core/lib/text.ts";

/** The denial that an error is, or that caused it. */
export function denialIn(error: unknown): PermissionViolationError | undefined {
  if (error instanceof PermissionViolationError) return error;
  return error instanceof Error ? denialIn(error.cause) : undefined;
}

export function describeDenial({ operation, subject }: PermissionViolationError): string {
  const verb = operation === "publish" ? "publish" : "subscribe";
  const what = `${verb} to ${quoted(subject, 200)}`;
  return `the broker does not let this agent ${what}; ask its owner to allow that under "${verb}"`;
}

/** Listens until the connection is closed. */
export async function onDenial(
  connection: NatsConnection,
  listener: (denial: PermissionViolationError) => void,
): Promise<void> {
  for await (const status of connection.status()) {
    const denial = status.type === "error" ? denialIn(status.error) : undefined;
    if (denial) listener(denial);
  }
}
