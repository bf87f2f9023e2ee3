/** The steps of a plan for git's hooks: those that change one file, and how all are applied. */
import { messageOf, unlessAbsent } from "../../core/lib/errors.ts";
import { linkInfo } from "../../core/lib/files.ts";
import { dirname } from "../../core/lib/paths.ts";
import { notice } from "../lib/terminal.ts";
import { writeIfChanged } from "../lib/write.ts";

/** One change that is still to be made. */
export interface HookStep {
  readonly summary: string;
  /** The common directory of the repository that it changes, if it changes one. */
  readonly repository?: string;
  apply(): void | Promise<void>;
}

export const textAt = (path: string): string | undefined =>
  unlessAbsent(() => Deno.statSync(path))?.isFile ? Deno.readTextFileSync(path) : undefined;

export const isLink = (path: string): boolean => !!linkInfo(path)?.isSymlink;

/** A link that leads nowhere takes its place too. */
export const isTaken = (path: string): boolean => linkInfo(path) !== undefined;

export const isExecutable = (path: string): boolean =>
  ((unlessAbsent(() => Deno.statSync(path))?.mode ?? 0) & 0o100) !== 0;

export function writing(path: string, text: string, mode: number, purpose: string = ""): HookStep[] {
  if (textAt(path) === text && isExecutable(path) === ((mode & 0o100) !== 0)) return [];
  const apply = (): void => {
    Deno.mkdirSync(dirname(path), { recursive: true });
    writeIfChanged(path, text, mode);
  };
  return [{ summary: `Write ${path}${purpose && `, ${purpose}`}`, apply }];
}

export function removing(path: string): HookStep[] {
  const apply = (): void => Deno.removeSync(path, { recursive: true });
  return isTaken(path) ? [{ summary: `Remove ${path}`, apply }] : [];
}

export const summariesOf = (steps: readonly HookStep[]): string[] => [
  ...new Set(steps.map(({ summary }) => summary)),
];

/** A repository that cannot be changed keeps what it has, and stops nothing else. Doctor then says what it lacks. */
export async function applyHookSteps(steps: readonly HookStep[]): Promise<void> {
  const stuck = new Set<string | undefined>();
  for (const step of steps) {
    if (stuck.has(step.repository)) continue;
    try {
      await step.apply();
    } catch (error) {
      if (step.repository === undefined) throw error;
      stuck.add(step.repository);
      notice(`Warning: this could not be done: ${step.summary}\n  ${messageOf(error)}`);
    }
  }
}
