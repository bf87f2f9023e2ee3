/**
 * Gatehouse as a library: the decisions that its programs make, as functions that never print or exit.
 *
 * @module
 */
export { readToolCall } from "./core/clients/decode.ts";
export type { ToolCall, ToolName } from "./core/clients/lib/event.ts";
export type { Decision as Verdict } from "./core/verdict.ts";
export { parseRoutingConfig } from "./guards/account_routing/config.ts";
export type { RoutingConfig, Workspace } from "./guards/account_routing/config.ts";
export type { Connector, WorkspaceRules } from "./guards/account_routing/lib/rules.ts";
export { decideRouting } from "./guards/account_routing/library.ts";
export { type ActionOptions, decideActions } from "./guards/actions/library.ts";
export { decideDestinations, type DestinationOptions } from "./guards/destinations/library.ts";
export { decidePublish, type PublishOptions } from "./guards/publish/library.ts";
export type { HeldItem } from "./screening/model/item.ts";
export { openScreening, type ScreeningOptions, type ScreeningSocket } from "./screening/library.ts";
export type {
  CallSite,
  Counterparty,
  Direction,
  Note,
  Part,
  PriorNote,
  Screening,
  ScreeningRequest,
  Subject,
} from "./screening/model/message.ts";
export { openRoomNotes } from "./screening/rooms/library.ts";
export type { NoteContent, RoomNotes } from "./screening/rooms/room_notes.ts";
