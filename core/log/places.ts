import type { Host } from "../lib/host.ts";

export const logFolder = ({ home }: Pick<Host, "home">): string => `${home}/.gatehouse/log`;

/** The decision log of a program, or of the `gatehouse` command. */
export const decisionLogPath = (name: string, host: Pick<Host, "home">): string =>
  `${logFolder(host)}/${name}.jsonl`;
