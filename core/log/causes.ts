/**
 * Why something is in a decision log, as a key of {@link SHARED_CAUSES} or of a program's `causes`. A verdict's own
 * words may quote a command or a message, so this type takes a literal and no computed text.
 */
export type Cause = Lowercase<string>;

/** The words for the causes that belong to no one program. */
export const SHARED_CAUSES: Readonly<Record<Cause, string>> = {
  unstated: "it gave its reason to the agent alone",
  failure: "the call could not be checked",
  limit: "the call is past a limit on size or time",
  config: "the config is missing or cannot be read",

  unreadable_command: "what the command does cannot be worked out",
  agent_approval: "the agent tried to record an approval",
  terminal: "the owner said yes at a terminal",
  dialog: "the owner said yes in the client's dialog",
  code: "the owner typed the code",
  denied: "the owner said no",
  allow_command: "the owner gave a standing yes",
  standing_yes: "a standing yes let it through",
  revoked: "the owner ended a standing yes",
  code_pending: "it would send a prompt while an approval code is waiting",

  sent: "it was let through",

  protected: "it reaches Gatehouse's own files or commands",

  held: "screening held it",

  paused: "the guard was paused",
  pause_command: "paused",
  resume_command: "resumed",
};
