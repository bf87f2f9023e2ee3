/** What the name of a script, a task or a program says of it. */
import { wordsIn } from "../lib/words.ts";
import { PREVIEW } from "./row.ts";

const DEPLOYING = /^((re|pre|post)?deploy|deployment|(re|un)?publish|release|ship)$/;
/** Beside one of those, these say that it only looks at a deploy, or rehearses one. */
const LOOKING =
  /^(tests?|spec|e2e|check|lint|verify|validate|audit|doctor|status|list|ls|logs?|show|view|get|describe|info|diff|plan|dry|dryrun|help|local|notes?|changelog|config|utils?|helpers?)$/;
/** A release is also a kind of build, and a thing to prepare. */
const MAKING = /^(build|assemble|bundle|compile|package|pack|install|prepare|generate|gen|clean|bump|start)$/;
const ROUTINE = /^(format|fmt|typecheck|serve|watch|ci|sync|add|remove|update|prune|audit|css|js|assets)$/;

const isHarmless = (word: string): boolean => LOOKING.test(word) || PREVIEW.test(word);

/** Each step of a name such as `test-and-deploy` counts by itself. */
export function namesDeploy(name: string): boolean {
  return wordsIn(name).join(" ").split(/ (?:and|then) /).some((step) => {
    const words = step.split(" ");
    const isMade = words.some((word) => MAKING.test(word));
    return !words.some(isHarmless) &&
      words.some((word) => DEPLOYING.test(word) && !(isMade && word === "release"));
  });
}

/** Whether a verb only looks at what follows it, or an argument says that what comes before it is a rehearsal. */
export const onlyLooks = (name: string): boolean => wordsIn(name).slice(0, 1).some(isHarmless);

/** Whether it is named for building, testing or other everyday work. */
export const namesRoutine = (name: string): boolean =>
  !namesDeploy(name) &&
  wordsIn(name).some((word) => isHarmless(word) || MAKING.test(word) || ROUTINE.test(word));
