import { SHARED_CAUSES } from "../../core/log/causes.ts";
import { PROGRAMS } from "./programs.ts";

const WORDS = new Map<unknown, string>(
  [SHARED_CAUSES, ...PROGRAMS.map(({ causes = {} }) => causes)].flatMap(Object.entries),
);

/** A cause that another release has logged is shown as its key. */
export const describeCause = (cause: unknown): string => WORDS.get(cause) ?? String(cause);
