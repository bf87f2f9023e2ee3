import assert from "node:assert/strict";
import { actsInText } from "../../../core/acts/in_text.ts";
import { shellCall } from "../../../core/acts/read.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { shared } from "../../support/home.ts";
import { misjudged } from "./verdicts.ts";
import { ACTIONS, APPS, judge, makeApp } from "./world.ts";

Deno.test("remote: an act on another machine is read like any other", async () => {
  const commands = String.raw`
    ssh -i key -p 22 dana@web 'cd /srv/app && git reset --hard'
    ssh web -t sudo rm -rf /srv/uploads
    ssh web <<'S'⏎dropdb shop⏎S
    ssh web bash -s <<'S'⏎dropdb shop⏎S
    echo 'DROP TABLE a' | ssh web psql shop
    ssh jump "ssh db 'docker exec pg dropdb shop'"
    sshpass -p x ssh web dropdb shop
    kubectl -n shop exec -it db-0 -c pg -- psql -c 'DROP TABLE a'
    kubectl exec web -- sh -c 'rm -rf /data/*'
    docker exec -u postgres -e A=1 db dropdb shop
    docker compose -f a.yml exec db psql -c 'DROP TABLE x'
    docker compose exec mysql mysql -e 'DROP TABLE x'
    docker-compose run --rm web bundle exec rails db:drop
    docker run --rm postgres:16 psql -h db.example -c 'TRUNCATE a'
    docker run --rm -v pgdata:/data alpine rm -rf /data
    fly ssh console -a shop -C 'bin/rails db:drop'
    heroku run rails db:reset -a shop
    gcloud compute ssh web --zone a --command='redis-cli flushall'
    ssh web npm publish`;
  assert.deepEqual(await misjudged("ask", commands), []);
});

Deno.test("remote: near misses, beside uncommitted work on this machine", async () => {
  const commands = String.raw`
    ssh web
    ssh web 'git status; rm -rf /tmp/build'
    ssh web "echo 'dropdb shop'"
    ssh web "grep 'DROP TABLE' log"
    kubectl exec db -- psql -c 'SELECT 1'
    docker run --rm alpine rm -rf /usr /home
    docker run --rm app sh -c 'git reset --hard; sqlite3 a.db "DROP TABLE a"'
    docker run --rm -v "$PWD":/app node rm -rf /app/node_modules
    docker compose exec -e RAILS_ENV=test web rails db:reset
    docker exec test-db dropdb shop`;
  assert.deepEqual(await misjudged("allow", commands, await APPS.dirty()), []);
});

Deno.test("remote: a stash there saves nothing here", async () => {
  const commands = "ssh web git stash -u; git reset --hard\ndocker exec web git stash -u; git reset --hard";
  assert.deepEqual(await misjudged("ask", commands, await APPS.dirty()), []);
});

Deno.test("remote: the question says where", async () => {
  const verdict = await judge(await APPS.clean(), "ssh web 'cd /srv && psql shop -c \"TRUNCATE a\"'");
  assert.match(JSON.stringify(verdict), /Database: shop on web\\nIn \/srv on web:/);
});

Deno.test("remote: the other guards get the acts that they would without it", () => {
  const kindsOf = (command) => [
    ...new Set(
      actsInText(shellCall(command, "/home/dana/site"), bareHost("/home/dana")).map(({ kind }) => kind),
    ),
  ];
  assert.deepEqual(
    kindsOf("ssh web 'git push; echo > ~/.claude/settings.json; cat < a; $X'").sort(),
    kindsOf("ssh web ls").sort(),
  );
  assert.ok(kindsOf("docker exec web git push").includes("push"));
});

const withRule = shared(async (home) => {
  const app = await makeApp(home);
  home.write(ACTIONS, { rules: [{ id: "migrate", command: "make migrate-prod" }] });
  return app;
});

Deno.test("remote: the owner's rules hold there", async () => {
  assert.deepEqual(await misjudged("ask", "ssh web 'cd app && make migrate-prod'", await withRule()), []);
});
