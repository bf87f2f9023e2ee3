/** The reading of a script that is too much to follow: each command once, knowing nothing that the script sets. */
import { forget } from "./builtins.ts";
import { runNested } from "./expand.ts";
import { mayFail, type Outcome } from "./state.ts";
import { forEachChild, parseScript, type Syntax } from "./syntax.ts";
import type { Context } from "./types.ts";
import { unknown } from "./word.ts";

export function skim(text: string, { state: start, scope, reader }: Context): Outcome[] {
  const assigned = text.match(/\b\w+(?=\+?=| in\b)/g) ?? [];
  const state = {
    ...forget(start, assigned.join(" ")),
    cwd: /\b(cd|pushd)\b/.test(text) ? unknown("$PWD") : start.cwd,
    args: [start.args[0], unknown("$@", start.args)],
    output: start.output && unknown("$_"),
  };
  // A command may be put together in variables.
  reader.observer.unreadable(text, scope.via, scope.parent);
  const pending: Syntax.SyntaxNode[] = [parseScript(text)];
  for (const node of pending) {
    if (node.type === "Command" || node.type === "Pipeline") reader.run(node, state, scope);
    else if (node.type === "Word") runNested(node, { state, scope, reader });
    else if (node.type === "Redirected") {
      reader.run({ ...node, command: { type: "BraceGroup", pos: 0, end: 0, body: NOTHING } }, state, scope);
      pending.push(node.command);
    } else forEachChild(node, (child) => void pending.push(child));
  }
  return mayFail({ ...state, args: start.args });
}

const NOTHING: Syntax.CompoundList = { type: "CompoundList", pos: 0, end: 0, commands: [] };
