/** `cd`, `pushd` and `popd`. */
import { ITEM_COST } from "./limits.ts";
import { hasOption, splitArguments } from "./options.ts";
import { assign, fails, mayFail, type Outcome, succeeds, valuesOf, variableOf } from "./state.ts";
import type { Context } from "./types.ts";
import { joinWords, literal, pathFrom, unknown, type Word } from "./word.ts";

/**
 * Marks a directory as entered through its symlinks. `cd ..` drops the last name of a path as it was
 * spelled, but cannot drop this ending, and so leaves the step to the operating system.
 */
export function physical(dir: Word): Word {
  return joinWords([dir, literal("/.")]);
}

function logical(cwd: Word, path: Word): Word {
  const full = pathFrom(cwd, path);
  if (!full.known) return full;
  const isAbsolute = path.text.startsWith("/");
  const names = isAbsolute ? [] : cwd.text.split("/").filter(Boolean);
  for (const name of path.text.split("/")) {
    // An absolute path may be a `$PWD` that carries the mark.
    if (name === "" || (name === "." && !isAbsolute)) continue;
    if (name === ".." && names.length > 0 && !/^\.\.?$/.test(names.at(-1)!)) names.pop();
    else names.push(name);
  }
  return literal(`/${names.join("/")}`);
}

function enter(dir: Word, dirs: readonly Word[], { state, reader }: Context): Outcome[] {
  reader.spend(ITEM_COST + dir.text.length + dirs.length);
  const moved = { ...assign(state, "OLDPWD", [state.cwd]), cwd: dir, dirs };
  const exists = dir.known ? reader.observer.isDirectory?.(dir.text) : undefined;
  return [...exists === false ? [] : succeeds(moved), ...exists === true ? [] : fails(state)];
}

/** Under CDPATH, or zsh's `cdpath`, a bare name may be in any folder on it. */
function enterNamed(
  given: Word | undefined,
  dirs: readonly Word[],
  followsLinks: boolean,
  context: Context,
): Outcome[] {
  const { state } = context;
  const path = given && given.text !== "-" ? given : joinWords(valuesOf(state, given ? "OLDPWD" : "HOME"));
  const lists = /^\.{0,2}\//.test(`${path.text}/`) ? [] : ["CDPATH", "cdpath"];
  const searched = lists.flatMap((name) => variableOf(state, name)?.values ?? []);
  if (searched.some(({ known }) => !known)) return enter(unknown(path.text), dirs, context);
  const found = searched.flatMap(({ text }) => text.split(":")).map((dir) =>
    pathFrom(literal(dir || "."), path)
  );
  return [...found, path].flatMap((path) =>
    enter(followsLinks ? physical(pathFrom(state.cwd, path)) : logical(state.cwd, path), dirs, context)
  );
}

export function changeDirectory(
  name: string,
  args: readonly Word[],
  context: Context,
): Outcome[] {
  const { state } = context;
  const parsed = splitArguments(args, {});
  const [path] = parsed.operands;
  if (parsed.operands.length > 1) return mayFail({ ...state, cwd: unknown("$_") });
  if (name === "cd") return enterNamed(path, state.dirs, hasOption(parsed, "-P"), context);
  if (parsed.options.length > 0 || path?.text.startsWith("+")) {
    // Rotating the stack may lead to any directory on it.
    return succeeds({ ...state, cwd: unknown("$_"), dirs: [unknown("$_")] });
  }
  if (name === "pushd" && path) return enterNamed(path, [state.cwd, ...state.dirs], false, context);
  const [top, ...below] = state.dirs;
  if (top === undefined) return fails(state);
  if (name === "pushd") return enter(top, [state.cwd, ...below], context);
  return enter(top, top.known ? below : state.dirs, context);
}
