import type { Family } from "../lib/reading.ts";
import { mail, sendsMentionedIn } from "./mod.ts";

export const FAMILIES: readonly Family[] = [
  { ...mail, actsIn: (text) => sendsMentionedIn(text).map((send) => ({ kind: "send", ...send })) },
];
