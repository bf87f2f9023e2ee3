/** `cd`, `pushd` and `popd`. */
import type { Observer } from "./types.ts";
import { hasOption, splitArguments } from "./options.ts";
import { assign, fails, mayFail, type Outcome, type State, succeeds, valuesOf } from "./state.ts";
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

async function enter(state: State, dir: Word, dirs: readonly Word[], observer: Observer): Promise<Outcome[]> {
  const moved = { ...assign(state, "OLDPWD", [state.cwd]), cwd: dir, dirs };
  const exists = dir.known ? await observer.isDirectory?.(dir.text) : undefined;
  return [...exists === false ? [] : succeeds(moved), ...exists === true ? [] : fails(state)];
}

/** Under CDPATH, a bare name may be in any folder on it. */
function destinations(state: State, path: Word | undefined, followsLinks: boolean): Word[] {
  if (path === undefined || path.text === "-") path = joinWords(valuesOf(state, path ? "OLDPWD" : "HOME"));
  const [searched] = /^\.{0,2}\//.test(`${path.text}/`) ? [] : state.variables.get("CDPATH")?.values ?? [];
  if (searched && !searched.known) return [unknown(path.text)];
  const paths = [
    ...(searched?.text.split(":") ?? []).map((dir) => pathFrom(literal(dir || "."), path)),
    path,
  ];
  return paths.map((path) => followsLinks ? physical(pathFrom(state.cwd, path)) : logical(state.cwd, path));
}

async function enterAny(
  state: State,
  choices: readonly Word[],
  dirs: readonly Word[],
  observer: Observer,
): Promise<Outcome[]> {
  return (await Promise.all(choices.map((dir) => enter(state, dir, dirs, observer)))).flat();
}

export async function changeDirectory(
  name: string,
  args: readonly Word[],
  state: State,
  observer: Observer,
): Promise<Outcome[]> {
  const parsed = splitArguments(args, {});
  const [path] = parsed.operands;
  const [top, ...below] = state.dirs;
  if (parsed.operands.length > 1) return mayFail({ ...state, cwd: unknown("$_") });
  if (name === "cd") {
    return await enterAny(state, destinations(state, path, hasOption(parsed, "-P")), state.dirs, observer);
  }
  if (parsed.options.length > 0 || path?.text.startsWith("+")) {
    // Rotating the stack may lead to any directory on it.
    return succeeds({ ...state, cwd: unknown("$_"), dirs: [unknown("$_")] });
  }
  if (name === "pushd" && path) {
    return await enterAny(state, destinations(state, path, false), [state.cwd, ...state.dirs], observer);
  }
  if (top === undefined) return fails(state);
  return await enter(
    state,
    top,
    name === "pushd" ? [state.cwd, ...below] : top.known ? below : state.dirs,
    observer,
  );
}
