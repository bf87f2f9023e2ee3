import assert from "node:assert/strict";
import { erasedBy } from "../../../core/acts/databases/languages.ts";
import { shared } from "../../support/home.ts";
import { assertActions, misjudged } from "./verdicts.ts";
import { APPS, judge, makeApp, missedCases } from "./world.ts";

const lines = (text) => text.trim().split("\n").map((line) => line.trim().replaceAll("⏎", "\n"));

Deno.test("databases: the labelled cases", async () => assert.deepEqual(await missedCases("databases"), []));

Deno.test("databases: SQL that loses data, and SQL that only looks so", () => {
  const erasing = lines(String.raw`
    drop/**/table "Orders"
    select 'it''s'; DROP TABLE IF EXISTS a, b
    select '\'; drop table a
    WITH gone AS (DELETE FROM a RETURNING *) SELECT * FROM gone WHERE id = 1
    WITH b AS (SELECT 1 FROM c WHERE x = 1) DELETE FROM a
    EXPLAIN (ANALYZE, BUFFERS) DELETE FROM a
    UPDATE a SET x = (SELECT x FROM b WHERE b.id = 1)
    DELETE FROM a WHERE true
    DELETE FROM a WHERE id = 3 OR (1 = 1 AND 'a' = 'a')
    DELETE FROM a WHERE id = id RETURNING id
    DELETE FROM a WHERE id > 0
    DELETE FROM a WHERE name LIKE '%'
    DELETE FROM a -- WHERE id = 1
    DO $x$ BEGIN EXECUTE 'TRUNCATE a'; END $x$
    ALTER TABLE a DROP CONSTRAINT c, DROP email
    IF OBJECT_ID('a') IS NOT NULL DROP TABLE [dbo].[a]
    CREATE TEMP TABLE t (x int); DROP TABLE t, a
    BEGIN; DELETE FROM a; COMMIT; ROLLBACK
    CREATE TABLE b (x int)⏎GO⏎DROP TABLE a
    CREATE TRIGGER t AFTER INSERT ON a BEGIN SELECT 1; END; DELETE FROM a
    DROP TYPE mood CASCADE`);
  const harmless = lines(String.raw`
    SELECT $$; DROP TABLE a$$, E'\'; DROP TABLE a', "drop table a"
    /* DROP TABLE a; */ SELECT 1
    SELECT * FROM a FOR UPDATE SKIP LOCKED
    INSERT INTO a VALUES (1) ON CONFLICT (id) DO UPDATE SET x = 1
    INSERT INTO a VALUES (1) ON DUPLICATE KEY UPDATE x = 1
    ALTER TABLE a ADD FOREIGN KEY (b) REFERENCES b ON DELETE CASCADE ON UPDATE SET NULL
    ALTER TABLE a ALTER COLUMN x DROP NOT NULL, DROP CONSTRAINT c
    ALTER DEFAULT PRIVILEGES GRANT UPDATE, TRUNCATE, DELETE ON TABLES TO dana
    ALTER DEFAULT PRIVILEGES GRANT DELETE ON TABLES TO dana
    GRANT DELETE, TRUNCATE ON a TO dana
    DELETE FROM a WHERE 1 = 1 AND id IN (SELECT id FROM b)
    DELETE FROM a WHERE 1 = 0
    DELETE FROM a WHERE day BETWEEN 1 AND 2
    DELETE FROM a WHERE deleted_at IS NOT NULL
    UPDATE a SET x = (SELECT 1) WHERE id = $1
    CREATE TEMPORARY TABLE t AS SELECT 1; DELETE FROM t; DROP TABLE IF EXISTS t
    BEGIN; DELETE FROM a; ROLLBACK
    CREATE TRIGGER t AFTER INSERT ON a BEGIN SELECT 1; DELETE FROM b; END
    CREATE FUNCTION f() RETURNS void AS $$ BEGIN DELETE FROM a; END $$ LANGUAGE plpgsql
    DROP INDEX a_x`);
  assert.deepEqual(erasing.filter((sql) => erasedBy(sql, "sql").length === 0), []);
  assert.deepEqual(harmless.filter((sql) => erasedBy(sql, "sql").length > 0), []);
  assert.equal(erasedBy("/*!40000 DROP DATABASE shop */", "mysql").length, 1);
  assert.equal(erasedBy(String.raw`SELECT 'a\'; DROP TABLE a' # DROP TABLE a`, "mysql").length, 0);
});

Deno.test("databases: commands that are asked about", async () => {
  const commands = String.raw`
    sudo -u postgres psql -Atc 'drop database shop'
    psql app_test -c 'DROP DATABASE shop'
    mysql app_test -e 'DROP SCHEMA shop'
    psql app_test <<'S'⏎\c shop⏎TRUNCATE a;⏎S
    psql -h prod.example app_test --command='TRUNCATE a'
    for t in $(cat tables); do psql -c "DROP TABLE $t"; done
    echo 'DROP TABLE a' > x.sql && psql shop -f x.sql
    pg_dump --clean old | psql shop
    doppler run -- psql -c 'TRUNCATE a'
    mysql -u root -p shop -e 'truncate a'
    sqlite3 data/app.db 'DELETE FROM users'
    sqlite3 ~/test-runner/shop.db 'DELETE FROM users'
    duckdb shop.duckdb -c 'DROP TABLE a'
    bq query --use_legacy_sql=false 'DELETE FROM d.a WHERE true'
    mongosh "$URL" --quiet --eval 'db.getCollection("a").drop()'
    echo flushall | redis-cli
    redis-cli -u redis://cache:6379/0 FLUSHDB
    bundle exec rake db:reset
    uv run python manage.py flush --no-input
    poetry run alembic downgrade base
    NODE_ENV=test pnpm exec prisma migrate reset
    RAILS_ENV=test DATABASE_URL=postgres://db/shop rails db:drop
    ssh test@db dropdb shop
    ./vendor/bin/sail artisan migrate:fresh --seed
    docker --context prod compose -p shop down -v --remove-orphans
    docker volume ls -q | xargs docker volume rm
    curl -X DELETE https://es.example.com:9200/orders
    curl -X DELETE "https://a.supabase.co/rest/v1/orders?id=gt.0"
    curl -XDELETE "$ES_URL/logs-*"
    curl localhost:9200/a/_delete_by_query -d '{"query":{"match_all":{}}}'
    curl 'https://ch.example.com:8443/?query=DROP+TABLE+a' -X POST
    echo 'DROP TABLE a' | curl http://db.example.com:8123/ --data-binary @-
    curl https://api.supabase.com/v1/projects/a/database/query --json '{"query":"truncate a"}'`;
  assert.deepEqual(await misjudged("ask", commands), []);
});

Deno.test("databases: near misses", async () => {
  const commands = String.raw`
    psql -c 'DROP DATABASE IF EXISTS app_test' postgres
    psql "$TEST_DATABASE_URL" -c 'TRUNCATE a'
    psql shop -c "DELETE FROM a WHERE id = $ID"
    psql -l
    psql -d app_test -c 'DROP SCHEMA public CASCADE'
    npx dotenv -e .env.test -- prisma migrate reset
    sqlite3 /tmp/try.db 'DROP TABLE a'
    sqlite3 "$(mktemp -d)/a.db" 'DROP TABLE a'
    sqlite3 app.db .tables
    duckdb -c 'CREATE TABLE a(x int); DROP TABLE a'
    mongosh shop --eval 'db.a.find({note: "db.a.drop()"})'
    brew install mysql dropdb redis
    which psql dropdb
    man dropdb
    dropdb --help
    grep -r 'DROP TABLE' src
    git commit -m 'rails db:drop'
    docker system prune -f
    docker compose logs mysql
    curl -X DELETE localhost:9200/orders/_doc/1
    curl -X DELETE localhost:9200/test-index
    curl -X DELETE https://api.example.com/session
    curl https://example.com/notes -d 'DROP TABLE a'`;
  assert.deepEqual(await misjudged("allow", commands), []);
});

Deno.test("databases: tools", async () => {
  const asked = [
    ["mcp__neon__run_sql_transaction", { params: { sqlStatements: ["SELECT 1", "DROP TABLE a"] } }],
    ["mcp__supabase__apply_migration", { name: "tidy", query: "alter table a drop column b" }],
    ["mcp__warehouse__write_query", { query: "UPDATE a SET b = 1" }],
    ["mcp__mongodb__drop-collection", { database: "shop", collection: "a" }],
    ["mcp__mongodb__delete-many", { database: "shop", collection: "a", filter: {} }],
    ["mcp__elasticsearch__delete_index", { index: "orders" }],
    ["mcp__redis__flushdb", {}],
    ["mcp__docker__remove_volume", { name: "pgdata" }],
  ];
  const passed = [
    ["mcp__mongodb__delete-many", { database: "shop", collection: "a", filter: { a: 1 } }],
    ["mcp__mongodb__drop-database", { database: "shop_test" }],
    ["mcp__mongodb__drop-index", { database: "shop", name: "a_1" }],
    ["mcp__postgres__explain_query", { sql: "DELETE FROM a" }],
    ["mcp__supabase__search_docs", { query: "drop table" }],
    ["mcp__context7__query-docs", { query: "drop table in postgres" }],
    ["mcp__wiki__query", { query: "how to delete from a list" }],
    ["mcp__word__delete_table", { index: 1 }],
  ];
  assert.deepEqual([await misjudged("ask", asked), await misjudged("allow", passed)], [[], []]);
});

const withScripts = shared(async (home) => {
  const app = await makeApp(home);
  home.write("app/down.sql", "\uFEFF-- Undo.\r\nDROP TABLE a;\r\n");
  home.write("app/all.sql", "\\i down.sql\n\\i all.sql\n");
  home.write("app/up.sql", "CREATE TABLE a (b int);\n");
  home.write("app/large.sql", "SELECT 1;\n".repeat(120_000));
  return app;
});

Deno.test("databases: files of SQL are read", async () => {
  const asked = `psql -f all.sql
    mysql shop < down.sql
    cat up.sql down.sql | psql
    sqlite3 app.db '.read down.sql'
    docker compose exec -T db psql shop < down.sql
    psql -f large.sql`;
  assert.deepEqual(await misjudged("ask", asked, await withScripts()), []);
  assert.deepEqual(
    await misjudged("allow", "psql -f up.sql\npsql app_test < down.sql", await withScripts()),
    [],
  );
});

Deno.test("databases: the question has the statement and the target, and no password", async () => {
  const shown = async (command) => JSON.stringify(await judge(await APPS.clean(), command));
  const text = await shown("psql postgres://dana:hunter2@db.example/shop -c 'DROP TABLE a'");
  assert.match(text, /let the agent drop a table\?\\nDROP TABLE a\\nDatabase: shop on db.example\\n/);
  assert.match(await shown("psql -c 'TRUNCATE a'"), /Database: unknown/);
  assert.match(
    await shown('psql "$URL" -c "TRUNCATE a"'),
    /Database: \$\{URL\}, which is unknown until it runs/,
  );
  for (
    const command of [
      "psql postgres://dana:hunter2@db.example/shop -c 'DROP TABLE a'",
      "psql 'host=db password=hunter2' -c 'DROP TABLE a'",
      "mysql -phunter2 -e 'DROP TABLE a'",
      "redis-cli -a hunter2 flushall",
      "sqlcmd -P hunter2 -Q 'DROP TABLE a'",
      "cqlsh -u dana -p hunter2 -e 'DROP TABLE a'",
      "sqlplus dana/hunter2@shop <<< 'DROP TABLE a;'",
      "goose mysql dana:hunter2@/shop reset",
      `psql -c "UPDATE users SET password = 'hunter2'"`,
    ]
  ) {
    const verdict = await shown(command);
    assert.ok(verdict.includes('"ask"') && !verdict.includes("unter2"), verdict);
  }
});

Deno.test("databases: a file is temporary where it would be to rm", async () => {
  const { home, dir } = await APPS.clean();
  const drop = (file) => `sqlite3 ${file} 'DROP TABLE a'`;
  const scratch = [
    "/private/tmp/a.db",
    "/var/folders/x1/T/a.db",
    "/private/var/folders/x1/T/a.db",
    "file:/tmp/a.db",
  ];
  assert.deepEqual(await misjudged("allow", [...scratch.map(drop), `ssh web "${drop("/tmp/a.db")}"`]), []);
  const kept = ["/folders/a.db", "/tmp/../srv/a.db", "~/a.db", "/run/media/dana/disk/a.db"];
  assert.deepEqual(await misjudged("ask", [...kept.map(drop), `ssh web "${drop("a.db")}"`]), []);
  const withTmpdir = (TMPDIR, file) => judge({ home: { env: { ...home.env, TMPDIR } }, dir }, drop(file));
  assert.equal((await withTmpdir("/srv/jobs/7/", "/srv/jobs/7/a.db")).action, "allow");
  assert.equal((await withTmpdir(home.dir, "~/a.db")).action, "ask");
});

Deno.test("databases: a compressed dump cannot be read, and so is asked about", async () => {
  const restores = (
    database,
  ) => [`gunzip -c shop.sql.gz | psql ${database}`, `zcat < a.sql.gz | mysql ${database}`];
  assert.deepEqual(await misjudged("ask", restores("shop")), []);
  assert.deepEqual(
    await misjudged("allow", [...restores("shop_test"), "pg_dump shop | gzip > a.sql.gz"]),
    [],
  );
});

Deno.test("databases: a framework's console is judged by its input", async () => {
  await assertActions(undefined, {
    ask: `python manage.py shell <<E⏎Order.objects.all().delete()⏎E
      php artisan tinker <<E⏎User::truncate();⏎E`,
    allow: `python manage.py shell <<E⏎Order.objects.filter(id=1).delete()⏎E
      python manage.py shell < report.py`,
  });
});
