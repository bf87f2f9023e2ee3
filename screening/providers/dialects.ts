import type { ScreeningConfig } from "../model/config.ts";
import { azure } from "./azure.ts";
import { bedrock } from "./bedrock/mod.ts";
import { chat } from "./chat/mod.ts";
import { lakera } from "./lakera.ts";
import type { Auth } from "./lib/auth.ts";
import type { Dialect, Setting } from "./lib/dialect.ts";
import { modelArmor } from "./model_armor/mod.ts";
import { native } from "./native.ts";
import { tei } from "./tei.ts";

export const DIALECTS: Readonly<Record<string, Dialect>> = {
  chat,
  tei,
  "model-armor": modelArmor,
  azure,
  bedrock,
  lakera,
  native,
};
export const DEFAULT_DIALECT = "native";

export const AUTHS: readonly Auth[] = [...new Set(Object.values(DIALECTS).flatMap(({ auth }) => auth))];
export const SETTINGS: readonly Setting[] = [
  ...new Set(Object.values(DIALECTS).flatMap(({ settings = [] }) => settings)),
];

/** The way to authenticate that the config chooses, if its dialect has it. */
export const authOf = ({ dialect, credential }: ScreeningConfig): Auth | undefined =>
  DIALECTS[dialect].auth.find(({ key }) => key === credential?.key);

export const dialectsThat = (fits: (dialect: Dialect) => unknown): string[] =>
  Object.keys(DIALECTS).filter((name) => fits(DIALECTS[name]));
