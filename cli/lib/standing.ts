import type { StandingYes } from "../../core/consent/standing.ts";
import { localTime } from "./time.ts";

export const standingText = ({ rule, folder, until }: StandingYes): string =>
  `${rule} ${folder ? `in ${folder}` : "everywhere"}, until ${localTime(until).slice(0, 16)}`;
