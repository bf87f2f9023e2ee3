/**
 * Why something is in a decision log. A record holds one of these keys and never a verdict's own words, which may
 * quote a command or a message. Programs import only the type.
 */
export const CAUSES = {
  unstated: "it gave its reason to the agent alone",
  failure: "the call could not be checked",
  limit: "the call is past a limit on size or time",
  config: "the config is missing or cannot be read",
  stale_build: "the program must be rebuilt for this config",

  wrong_account: "not shown to act as the workspace's account",
  other_workspace: "it goes from one workspace to another's domain",
  lost_workspace: "a workspace's folder is mistyped or has moved",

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

  irreversible: "it cannot be taken back",
  unknown_destination: "nothing trustworthy has named where it goes",
  unrequested: "the owner asked for nothing of that kind",

  sent: "it was let through",

  protected: "it reaches Gatehouse's own files or commands",
  installed_copy: "it would change an installed copy",
  new_skill: "it would make a skill that nothing installed",
  instructions: "it would change a skill or instructions",
  shortcut_in_brief: "the brief invites a shortcut",

  held: "screening held it",
  unscreened: "it could not be screened",

  paused: "the guard was paused",
  pause_command: "paused",
  resume_command: "resumed",
} as const;

/** Why a call was blocked or asked about, or something else was logged. */
export type Cause = keyof typeof CAUSES;
