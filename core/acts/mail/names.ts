/** The mail programs by name. */

/** Each executable with its name under `connectors`, which differs where an MCP server is likely to have the same. */
export const EXECUTABLES = {
  gog: "gog",
  gws: "gws-cli",
  himalaya: "himalaya",
  msmtp: "msmtp",
  sendmail: "sendmail",
  mail: "mailx",
  mailx: "mailx",
  "bsd-mailx": "mailx",
  "s-nail": "s-nail",
  mutt: "mutt",
  neomutt: "mutt",
  swaks: "swaks",
  gcalcli: "gcalcli",
  m365: "m365-cli",
  microsoft365: "m365-cli",
} as const;

export type CommandConnector = typeof EXECUTABLES[keyof typeof EXECUTABLES];

export const COMMAND_CONNECTORS: readonly string[] = [...new Set(Object.values(EXECUTABLES))];

export function connectorOf(executable: string): CommandConnector | undefined {
  return Object.hasOwn(EXECUTABLES, executable)
    ? EXECUTABLES[executable as keyof typeof EXECUTABLES]
    : undefined;
}
