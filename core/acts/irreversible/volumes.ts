/** The commands that remove a container's volumes. */
import type { Found } from "../lib/act.ts";
import type { Family } from "../lib/reading.ts";
import { irreversibleOf, type IrreversibleRow, type Says } from "./row.ts";
import { familyOf } from "../rows/family.ts";
import { Table } from "../rows/table.ts";
import { isForTests } from "../databases/erasure.ts";

const DOWN = {
  valued: "-f --file -p --project-name --profile --env-file --project-directory -t --timeout --rmi",
  when: "-v --volumes",
  does: "remove a project's volumes, and the data in them",
  shows: { Project: "-p --project-name $COMPOSE_PROJECT_NAME", File: "-f --file $COMPOSE_FILE" },
  targets: "-p --project-name -f --file $COMPOSE_PROJECT_NAME $COMPOSE_FILE",
  safer: "leave out -v, which keeps the volumes",
};
const UNUSED = "remove every unused volume, and the data in them";

const ROWS: readonly IrreversibleRow[] = [{
  programs: "docker podman nerdctl finch",
  valued: "-H --host -c --context --config --filter",
  forms: [
    {
      verbs: "volume rm|remove",
      flags: "-f --force",
      does: "remove a volume, and the data in it",
      shows: { Volume: "<operands>", Context: "-c --context -H --host $DOCKER_HOST" },
      targets: "<operands>",
    },
    { verbs: "volume prune", does: UNUSED },
    { verbs: "system prune", when: "--volumes", does: UNUSED, safer: "leave out --volumes" },
    { verbs: "system reset", does: "remove every container and volume" },
    { verbs: "compose down", ...DOWN },
  ],
  matches: [
    "docker volume rm -f pgdata",
    "podman volume prune",
    "docker system prune -a --volumes",
    "podman system reset",
    "docker compose -f compose.yml down --volumes",
  ],
  passes: ["docker volume ls", "docker volume rm test_data", "docker compose -f compose.test.yml down -v"],
}, {
  programs: "docker-compose podman-compose sail",
  verbs: "down",
  ...DOWN,
  matches: ["docker-compose down -v"],
  passes: ["docker-compose down", "docker-compose --dry-run down -v"],
}];

export const VOLUMES: Table<Says> = new Table<Says>("erase", ROWS, {
  variableVerb: "never",
  unless: "--dry-run",
});

export const FAMILIES: readonly Family[] = [familyOf(VOLUMES, () => (match): Found | undefined => {
  const names = match.call.values(match.form.targets).map(({ text }) => text.replace(/.*\//s, ""));
  // A later compose file is laid over the earlier ones.
  const isSpared = match.form.when ? names.some(isForTests) : names.length > 0 && names.every(isForTests);
  return isSpared ? undefined : { kind: "erase", ...irreversibleOf(match) };
})];
