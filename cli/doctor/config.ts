import { Ajv } from "../../core/deps/ajv.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import { keyPath } from "../../core/config/key_path.ts";
import { readConfig } from "../../core/config/read.ts";
import type { Host } from "../../core/lib/host.ts";
import { anyFailed, type Check, failed, passed } from "../../core/lib/check.ts";
import type { ConfigFile } from "../../core/program/declaration.ts";
import { pauseFaults } from "../lib/pauses.ts";
import { jsonSchemaOf } from "../lib/schemas.ts";
import { ownCommand } from "../lib/self.ts";

/** Each schema is used once, and the tests have checked it, so neither repays the time. */
const ajv = (): Ajv => new Ajv({ meta: false, validateSchema: false, code: { optimize: false } });

/** The programs' own reading of a config file, then the published schema's. */
export async function checkConfig(config: ConfigFile, host: Host): Promise<Check[]> {
  const clear = `run \`${ownCommand()} resume\`, which removes it`;
  const pauses = pauseFaults(config, host).map((fault) => failed("pause", fault, clear));
  const own = [...await config.inspect(host), ...pauses];
  const file = readConfig(config, host, parseJsonc);
  if (anyFailed(own) || file.state !== "loaded") return own;
  const schema = `schemas/${config.schemaName}.schema.json`;
  const matches = ajv().compile(jsonSchemaOf(config));
  if (matches(file.value)) return [...own, passed("schema", `valid against ${schema}`)];
  return own.concat(matches.errors!.map(({ instancePath, message }) => {
    const steps = instancePath.split("/").slice(1);
    const keys = steps.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    return failed("schema", `${keyPath(keys)} ${message}`, `correct ${file.path} to match ${schema}`);
  }));
}
