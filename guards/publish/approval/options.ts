/** What `gatehouse approve` and the guard's own `--approve` both take. */
export const APPROVE_OPTIONS = {
  summary: { type: "string" },
  "rapid-redeploy": { type: "boolean" },
  quote: { type: "string" },
  commit: { type: "string" },
  artifact: { type: "string" },
  action: { type: "string" },
  covers: { type: "string" },
} as const;

/** `gatehouse approve` puts this first, so that the guard's errors name the command that was typed. */
export const FOR_COMMAND_FLAG = "--for-gatehouse-approve";
