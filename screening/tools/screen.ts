import { type CallSite, type Message, type Part, withDefaults } from "../model/message.ts";

/**
 * No counterparty is given: a sender that a tool's output names is not verified, and must not earn an exemption.
 * The tool stands in for an envelope id, so an agent that retries puts one item at the door.
 */
export function toolMessage(tool: string, call_site: CallSite, content: readonly Part[]): Message {
  return withDefaults({ call_site, subject: { tool, envelope_id: tool }, content });
}
