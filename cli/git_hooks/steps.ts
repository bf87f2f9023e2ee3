/** The steps of a plan, and those that change one file. */
import { unlessAbsent } from "../../core/lib/errors.ts";
import { dirname } from "../../core/lib/paths.ts";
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

export const isLink = (path: string): boolean => !!unlessAbsent(() => Deno.lstatSync(path))?.isSymlink;

/** A link that leads nowhere takes its place too. */
export const isTaken = (path: string): boolean => unlessAbsent(() => Deno.lstatSync(path)) !== undefined;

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
