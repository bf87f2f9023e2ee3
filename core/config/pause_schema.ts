/** The `paused` key as editors and doctor know it. A program reads it itself, so that a bad one breaks nothing else. */
import * as z from "../deps/zod.ts";
import { INSTANT } from "./pause.ts";

const instant = z.string().check(z.regex(INSTANT));

export const paused = z.optional(z.record(z.string(), z.object({ from: instant, until: instant })));

export const PAUSED_MEANING =
  "Written by gatehouse pause: when each program's pause starts and ends, a day apart at most.";
