/** The hosting platforms' commands that delete a project, or what it stores. */
import type { CloudRow } from "./row.ts";

const HOSTED = { does: "delete a hosted project or its data" };
const NAMED = "-a --app --name --project --scope --site -s --service";

export const PLATFORMS: readonly CloudRow[] = [
  {
    programs: "wrangler wrangler2",
    verbs:
      `delete, d1|queues|vectorize|hyperdrive|workflows|containers|kv:namespace|kv:bulk delete, queues purge,
    r2 bucket|object delete, kv namespace|bulk delete, pages project delete`,
    valued: "--name -e --env -c --config --namespace-id --binding",
    unless: "--local",
    ...HOSTED,
    shows: { Resource: "<1> --name --namespace-id --binding", Environment: "-e --env" },
    matches: ["wrangler delete", "wrangler kv namespace delete --binding CACHE"],
    passes: ["wrangler r2 object delete a/b --local"],
  },
  {
    programs: "crontab",
    valued: "-u",
    when: "-r",
    does: "delete every scheduled job of a user",
    safer: "remove only the lines that should go",
    matches: ["crontab -r"],
    passes: ["crontab -l"],
  },
  {
    programs: "restic borg",
    verbs: "forget|prune|delete",
    valued: "-r --repo -p --password-file",
    unless: "-n",
    does: "delete backups",
    safer: "list what would go with --dry-run",
    matches: ["restic -r /srv/copies forget --keep-last 1"],
    passes: ["restic snapshots", "borg prune -n --keep-daily 7"],
  },
  ...([
    [
      "fly flyctl",
      "destroy, apps|app|volumes|volume|vol|v|machine|machines|m|postgres|pg|mpg|redis|storage|orgs destroy|delete|remove|rm",
      "fly volumes destroy vol_1",
      "fly apps list",
    ],
    [
      "vercel vc",
      "remove|rm, project|projects|domains|domain|dns remove|rm, blob store remove|rm",
      "vercel rm shop --yes",
      "vercel alias rm old.example",
    ],
    [
      "netlify ntl netlify-cli",
      "sites:delete, api deleteSite|deleteDnsZone",
      "ntl sites:delete a",
      "ntl unlink",
    ],
    [
      "heroku",
      "destroy|apps:destroy|apps:delete|addons:destroy|addons:remove|pipelines:destroy|spaces:destroy",
      "heroku apps:destroy -a shop",
      "heroku ps:restart",
    ],
    [
      "railway",
      "delete|down, project|environment|volume|service delete|remove|rm",
      "railway volume delete",
      "railway unlink",
    ],
    [
      "firebase firebase-tools",
      "hosting:disable|hosting:sites:delete|functions:delete|apphosting:backends:delete",
      "firebase functions:delete api",
      "firebase hosting:channel:delete preview",
    ],
    ["supabase", "projects|functions delete, storage rm", "supabase projects delete abc", "supabase stop"],
    ["render koyeb", "services|service|apps|app delete", "koyeb app delete shop", "render services list"],
    ["surge", "teardown", "surge teardown shop.example", "surge list"],
    ["kamal", "remove, app|accessory remove", "kamal remove -y", "kamal app logs"],
    ["dokku", "apps:destroy", "dokku apps:destroy shop", "dokku apps:list"],
    ["modal", "volume|dict|secret|environment delete", "modal volume delete data", "modal app stop api"],
    ["b2", "bucket delete, delete-bucket, rm", "b2 bucket delete uploads", "b2 bucket list"],
    [
      "vault bao",
      "kv destroy, kv metadata delete, secrets disable",
      "vault kv destroy -versions=1 a/b",
      "vault kv delete a/b",
    ],
    ["eb", "terminate", "eb terminate shop", "eb status"],
  ] as const).map(([programs, verbs, match, pass]): CloudRow => ({
    programs,
    verbs,
    valued: `${NAMED} -t --token -c --confirm`,
    unless: "--local",
    ...HOSTED,
    shows: { Resource: `<operands> ${NAMED}` },
    matches: [match],
    passes: [pass],
  })),
];
