/** How an act's `via` names a task, as against a script's file, a wrapper or an alias. */

const KINDS = ["package script", "make target", "just recipe", "deno task", "task"] as const;

export const taskLabel = (kind: (typeof KINDS)[number], name: string): string => `${kind} ${name}`;

/** Code that is given on the command line is no saved task. */
export const INLINE_TASK = "deno task --eval";

export const isTaskLabel = (label: string): boolean =>
  label !== INLINE_TASK && KINDS.some((kind) => label.startsWith(`${kind} `));
