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
  stale_build: "the program must be rebuilt for this config",

  unapproved: "the publish has no valid approval",
  rapid_redeploy: "a quick second publish needs its own approval",
  unapprovable: "no approval can cover the publish as it is written",
  owner_only: "only the owner may publish in that way",
  unknown_target: "it may publish, and its repository cannot be told",
  unreadable_command: "what the command does cannot be worked out",
  unseen_push: "git was about to make a push that publish-guard had not let through",
  dates: "a post's date breaks the date rules",
  agent_approval: "the agent tried to record an approval",
  approve_command: "recorded with the approve command",
  terminal: "the owner said yes at a terminal",
  dialog: "the owner said yes in the client's dialog",
  code: "the owner typed the code",
  denied: "the owner said no",
  allow_command: "the owner gave a standing yes",
  standing_yes: "a standing yes let it through",
  revoked: "the owner ended a standing yes",
  code_pending: "it would send a prompt while an approval code is waiting",
  seen_in_git: "git shows that a push that was asked about has landed",
  approval_spent: "it used its approval",

  sent: "it was let through",

  protected: "it reaches Gatehouse's own files or commands",

  held: "screening held it",

  paused: "the guard was paused",
  pause_command: "paused",
  resume_command: "resumed",
};
