/** A skill that is not there yet is no installed copy. Whether it may be made in that folder is the owner's to say. */
import { basename, isInside } from "../../../core/lib/paths.ts";
import { quoted } from "../../../core/lib/text.ts";
import { ask, block, type Objection, type Verdict } from "../../../core/verdict.ts";

/** Whether nothing is there but folders, as after a `mkdir`. */
function holdsNoFile(path: string): boolean {
  try {
    return Deno.lstatSync(path).isDirectory &&
      [...Deno.readDirSync(path)].every(({ name }) => holdsNoFile(`${path}/${name}`));
  } catch (error) {
    return error instanceof Deno.errors.NotFound;
  }
}

/** The folder of the new skill that a real path lies in, or is if `mayBeFolder`. `roots` are real too. */
export function newSkillAt(path: string, roots: readonly string[], mayBeFolder: boolean): string | undefined {
  const root = roots.find((root) => isInside(path, root));
  const [name, ...below] = root ? path.slice(root.length + 1).split("/") : [];
  if (!name || name.startsWith(".") || (below.length === 0 && (!mayBeFolder || /\.md$/i.test(name)))) {
    return undefined;
  }
  return holdsNoFile(`${root}/${name}`) ? `${root}/${name}` : undefined;
}

export const holdsSkills = (root: string): boolean => basename(root) === "skills";

/** `isAlone` says that the call does nothing else, since a client may show only one hook's question about it. */
export function newSkillVerdict(skills: readonly string[], isAlone: boolean): Verdict {
  const [skill, ...others] = new Set(skills);
  const asks = isAlone && others.length === 0;
  const objection: Objection = {
    what: `making a new skill at ${quoted(skill, 400)}`,
    why: "Nothing installed it. A skill there is offered in every session, so only the owner adds one.",
    next: asks
      ? "write the skill in the project, and ask the owner to install it."
      : "make one skill in a call that does nothing else (mkdir, cp, ln, git clone or an edit tool), so that the owner can be asked.",
    cause: "new_skill",
  };
  if (!asks) return block([], objection);
  const question = [
    `The agent wants to make a new skill, ${quoted(basename(skill), 60)}:`,
    quoted(skill, 200),
    "Nothing installed it. It will be offered in every session.",
  ];
  const summary = `the new skill ${quoted(basename(skill), 60)}`;
  return ask([], { ...objection, rule: "new-skill", scope: skill, text: question.join("\n"), summary });
}
