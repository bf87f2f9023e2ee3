import { type CallSite, type Part, type Screening, withDefaults } from "../model/message.ts";
import type { Socket } from "../pipeline/socket.ts";
import { flattened } from "../../core/clients/lib/parts.ts";

/**
 * No counterparty is given: a sender that a tool's output names is not verified, and must not earn an exemption.
 * The tool stands in for an envelope id, so an agent that retries puts one item at the door.
 */
export function screenResult(
  socket: Socket,
  tool: string,
  call_site: CallSite,
  content: readonly Part[],
): Promise<Screening> {
  return socket.screen(withDefaults({ call_site, subject: { tool, envelope_id: tool }, content }));
}

export function screenInput(socket: Socket, tool: string, input: unknown): Promise<Screening> {
  return screenResult(socket, tool, "send", [{ text: flattened(input) }]);
}
