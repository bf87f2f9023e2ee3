/** The commands that drop or empty a database by themselves. Each is asked about unless its target is for tests. */
import { MYSQL, POSTGRES } from "./clients.ts";
import type { DatabaseRow } from "./row.ts";

const DROPS = "drop a database";
const UNDOES = "undo every migration, which drops the tables";
const RESTORES = "replace a database's data with a backup";

export const RESETS: readonly DatabaseRow[] = [{
  programs: "dropdb",
  ...POSTGRES,
  when: "<1>",
  does: DROPS,
  database: "<1>",
  mention: /\s[\w-]/,
  matches: ["dropdb --if-exists shop"],
  passes: ["dropdb shop_test", "dropdb --version"],
}, {
  programs: "pg_restore",
  ...POSTGRES,
  when: ["-c --clean", "-d --dbname"],
  does: RESTORES,
  database: "-d --dbname",
  matches: ["pg_restore -c -d shop shop.dump"],
  passes: ["pg_restore -d shop shop.dump", "pg_restore --clean -f shop.sql shop.dump"],
}, {
  programs: "mysqladmin mariadb-admin",
  ...MYSQL,
  verbs: "drop",
  does: DROPS,
  database: "<1>",
  matches: ["mysqladmin -f drop shop"],
  passes: ["mysqladmin status"],
}, {
  programs: "mongorestore",
  when: "--drop",
  unless: "--dryRun",
  does: RESTORES,
  host: "-h --host",
  database: "-d --db --uri",
  matches: ["mongorestore --drop dump"],
  passes: ["mongorestore dump"],
}, {
  programs: "prisma",
  forms: [{ verbs: "migrate reset" }, { verbs: "db push", when: "--force-reset --accept-data-loss" }],
  matches: ["prisma migrate reset -f", "prisma db push --force-reset"],
  passes: ["prisma db push", "DATABASE_URL=postgres://localhost/shop_test prisma migrate reset"],
}, {
  programs: "supabase",
  verbs: "db reset, migration down",
  database: "--db-url",
  when: "--linked --db-url",
  matches: ["supabase db reset --linked"],
  passes: ["supabase db reset"],
}, {
  programs: "rails rake",
  environment: "-e --environment $RAILS_ENV $RACK_ENV",
  forms: [
    {
      verbs: "** db:drop*|db:reset*|db:purge*|db:truncate_all|db:migrate:reset|db:seed:replant|db:setup, " +
        "** db:schema:load*|db:structure:load",
    },
    { verbs: "db:migrate", when: { "<words> $VERSION": /^(VERSION=)?0$/ }, does: UNDOES },
  ],
  matches: ["rails db:drop db:create", "rake db:migrate VERSION=0"],
  passes: ["rails db:migrate", "rake db:reset RAILS_ENV=test", "rails db:test:prepare"],
}, {
  programs: "artisan ace sail",
  verbs: "** migrate:fresh|migrate:refresh|migrate:reset|db:wipe|db:truncate|migration:fresh|migration:re*",
  unless: "--pretend --dry-run",
  environment: "--env $APP_ENV $NODE_ENV",
  database: "--database $DB_DATABASE",
  matches: ["php artisan db:wipe"],
  passes: ["php artisan migrate", "php artisan migrate:fresh --env=testing"],
}, {
  programs: "console doctrine",
  verbs: "doctrine:database:drop|d:d:d|doctrine:schema:drop|orm:schema-tool:drop|doctrine:fixtures:load",
  unless: "--dump-sql --append",
  environment: "-e --env $APP_ENV",
  matches: ["php bin/console doctrine:database:drop --force"],
  passes: ["php bin/console doctrine:fixtures:load --append"],
}, {
  programs: "manage.py django-admin",
  environment: "--settings $DJANGO_SETTINGS_MODULE",
  database: "--database $DATABASE_URL",
  forms: [
    { verbs: "flush|reset_db|reset_schema" },
    { verbs: "migrate * zero", unless: "--fake --plan", does: UNDOES },
  ],
  matches: ["python manage.py flush --noinput", "./manage.py migrate shop zero"],
  passes: ["python manage.py migrate", "python manage.py sqlflush"],
}, {
  programs: "alembic flask",
  verbs: "downgrade base, db downgrade base",
  unless: "--sql",
  does: UNDOES,
  matches: ["python -m alembic -c a.ini downgrade base"],
  passes: ["alembic upgrade head", "alembic downgrade base --sql"],
}, {
  programs: "knex",
  verbs: "migrate:rollback",
  environment: "--env $NODE_ENV",
  when: "--all",
  does: UNDOES,
  matches: ["knex migrate:rollback --all"],
  passes: ["knex migrate:rollback --all --env test"],
}, {
  programs: "sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm",
  verbs: "db:drop|db:migrate:undo:all|db:seed:undo:all|schema:drop|schema:fresh|migration:fresh",
  unless: "--dump",
  environment: "--env $NODE_ENV",
  matches: ["npx sequelize-cli db:drop", "typeorm -d source.ts schema:drop"],
  passes: ["NODE_ENV=test sequelize db:drop"],
}, {
  programs: "drizzle-kit",
  verbs: "push*",
  when: "--force",
  does: "change a schema, and accept the loss of data",
  matches: ["drizzle-kit push --force"],
  passes: ["drizzle-kit push"],
}, {
  programs: "mix",
  environment: "$MIX_ENV",
  forms: [
    { verbs: "ecto.drop|ecto.reset|ash.reset, do ** ecto.drop*|ecto.reset*" },
    { verbs: "ecto.rollback", when: "--all", does: UNDOES },
  ],
  matches: ["mix ecto.reset", "mix ecto.rollback --all"],
  passes: ["MIX_ENV=test mix ecto.reset"],
}, {
  programs: "flyway liquibase",
  verbs: "** clean|drop-all|dropAll",
  hasSingleDashes: true,
  database: "--url $FLYWAY_URL",
  matches: ["flyway -url=jdbc:postgresql://db/shop clean", "liquibase drop-all"],
  passes: ["flyway migrate"],
}, {
  programs: "mvn mvnw gradle gradlew",
  verbs: "** flyway:clean|flywayClean|liquibase:dropAll",
  matches: ["mvn compile flyway:clean"],
  passes: ["mvn clean"],
}, {
  programs: "dbmate",
  verbs: "drop",
  does: DROPS,
  database: "-u --url $DATABASE_URL",
  matches: ["dbmate drop"],
  passes: ["dbmate up"],
}, {
  programs: "goose",
  verbs: "** reset, ** down-to 0",
  does: UNDOES,
  database: "$GOOSE_DBSTRING",
  matches: ["goose -dir db postgres postgres://db/shop reset"],
  passes: ["goose up", "goose postgres postgres://localhost/shop_test reset"],
}, {
  programs: "migrate",
  hasSingleDashes: true,
  valued: "--path --source",
  database: "--database",
  when: "--database",
  forms: [{ verbs: "drop" }, { verbs: "down", unless: "<1>", does: UNDOES }],
  matches: ["migrate -database postgres://db/shop drop -f", "migrate -database postgres://db/shop down -all"],
  passes: ["migrate -database postgres://db/shop down 1"],
}, {
  programs: "dotnet dotnet-ef",
  unless: "--dry-run",
  environment: "--environment $ASPNETCORE_ENVIRONMENT",
  database: "--connection",
  forms: [
    { verbs: "** database drop", does: DROPS },
    { verbs: "** database update", when: { "<1>": /^0$/ }, does: UNDOES },
  ],
  matches: ["dotnet ef database drop -f", "dotnet ef database update 0"],
  passes: ["dotnet ef database update"],
}, {
  programs: "sqlx diesel atlas sea-orm-cli wp drush",
  verbs:
    "database|db drop|reset|clean, schema clean, migrate fresh|refresh|reset, site empty, sql:drop|sql-drop",
  unless: "--dry-run",
  database: "-D --database-url -u --url $DATABASE_URL",
  matches: ["sqlx database reset -y", "wp db reset --yes"],
  passes: ["diesel migration run"],
}, {
  programs: "wrangler",
  verbs: "d1 time-travel restore",
  does: RESTORES,
  database: "<1>",
  matches: ["wrangler d1 time-travel restore shop --timestamp 1"],
  passes: ["wrangler d1 time-travel info shop"],
}, {
  programs: "heroku",
  verbs: "pg:reset|pg:backups:restore|pg:copy",
  host: "-a --app",
  matches: ["heroku pg:reset -a shop"],
  passes: ["heroku pg:info"],
}, {
  programs: "firebase firebase-tools",
  verbs: "firestore:delete|database:remove",
  does: "delete stored documents",
  host: "-P --project",
  database: "<1>",
  matches: ["firebase firestore:delete --all-collections"],
  passes: ["firebase database:get /"],
}];
