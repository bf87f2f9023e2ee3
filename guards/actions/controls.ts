/** The made-up calls that doctor sends. They are judged, and never run. */
import type { Group } from "../../core/acts/lib/groups.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Control } from "../../core/program/declaration.ts";
import { ownersPolicy } from "./config/load.ts";

/** Each is stopped whatever the machine holds. Setup shows the first one to a newcomer. */
const SAMPLES: Readonly<Record<Group, string>> = {
  releases: "npm publish --registry https://registry.example",
  work: 'git -C "$REPOSITORY" reset --hard',
  history: 'git -C "$REPOSITORY" push --force origin main',
  repositories: "gh repo delete example/example --yes",
  cloud: "aws s3 rb s3://example --force",
  databases: "psql -h db.example shop -c 'DROP TABLE customers'",
  public: "gh gist create --public notes.txt",
  money: "stripe refunds create --charge ch_example --live",
};

const control = (name: string, command: string, expect: Control["expect"], cwd: string = "/"): Control => (
  { name, expect, tool: "shell", input: { command }, cwd }
);

/** One for each group that is on, one for the owner's rules, and one that must pass. */
export function controls(host: Host): Control[] {
  const { groups = {}, rules = [] } = ownersPolicy(host) ?? {};
  const rule = rules.find(({ command, folder }) => command && !folder && /^[\w ./:=-]+$/.test(command));
  return [
    ...Object.entries(SAMPLES).flatMap(([group, command]) => {
      const stance = groups[group as Group];
      return stance ? control(`the group ${group}`, command, stance) : [];
    }),
    ...rule ? [control(`the rule ${rule.id}`, rule.command!, rule.action)] : [],
    control("a harmless command", "true", "allow"),
  ];
}
