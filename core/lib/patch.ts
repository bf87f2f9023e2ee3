/** The patch format of the `apply_patch` tool. */

export interface PatchSection {
  /** The file that it adds, changes or deletes, and then any that it is moved to. */
  readonly paths: readonly string[];
  readonly text: string;
}

// The tool trims some headers, so an indented one counts too.
export function patchSections(patch: string): PatchSection[] {
  return patch.split(/^(?=[ \t]*\*\*\* (?:Add|Update|Delete) File: )/m).map((text) => ({
    paths: [...text.matchAll(/^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm)].map((
      [, path],
    ) => path.trim()),
    text,
  })).filter(({ paths }) => paths.length > 0);
}

export function patchedFiles(patch: string): string[] {
  return patchSections(patch).flatMap(({ paths }) => paths);
}
