import type { GitCall } from "../lib/act.ts";
import type { Invocation } from "../../shell/types.ts";
import { hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import { joinWords, literal, pathFrom, programOf, type Word } from "../../shell/word.ts";
import { GIT_OPTIONS } from "../../shell/writes.ts";
import { LimitError } from "../../lib/errors.ts";
import { quoted } from "../../lib/text.ts";
