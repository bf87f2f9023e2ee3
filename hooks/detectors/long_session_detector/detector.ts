import { PASS } from "../../../core/verdict.ts";
import { localDate, localDateTime } from "../../lib/text/local_time.ts";
import { type Detector, TIMEOUT_SECONDS } from "../../runtime/detector.ts";
import { memoryOf } from "../../runtime/memory.ts";
import { stateFolderOf } from "../../runtime/places.ts";

const HOURS = 4;
const HOUR_MS = 3_600_000;

export const detector: Detector = {
  key: "long_session_detector",
  summary: "Gives the agent the date again when a session has run for hours, or past midnight.",
  isRecommended: true,
  subscriptions: () =>
    (["stop", "prompt"] as const).map((event) => ({ event, timeoutSeconds: TIMEOUT_SECONDS })),
  needs: "notices",
  health: (host, { hours = HOURS }) => ({
    figures: { state_file: `${stateFolderOf(detector, host)}/SESSION.json`, threshold_seconds: hours * 3600 },
  }),
  detect(turn) {
    const { kind, now, options: { hours = HOURS } } = turn;
    const memory = memoryOf(turn);
    const [time, today] = [now.getTime(), localDate(now)];
    // The agent hears at a prompt and the user at a stop, so each has its own clock.
    const date = { prompt: today, stop: today };
    const saved = memory.read({ started: time, prompt: time, stop: time, date });
    const channel = kind as "prompt" | "stop";
    const isNewDay = saved.date[channel] !== today;
    const isDue = isNewDay || (time > saved.started && time - saved[channel] >= hours * HOUR_MS);
    memory.save(isDue ? { ...saved, [channel]: time, date: { ...saved.date, [channel]: today } } : saved);
    if (!isDue) return undefined;
    const age = `${((time - saved.started) / HOUR_MS).toFixed(1)} hours`;
    const text = `Gatehouse: this session began ${age} ago${isNewDay ? ", and the date has changed" : ""}. ` +
      `It is now ${localDateTime(now)}. ` +
      "Check the date and the git history again before relying on what was true earlier.";
    return channel === "prompt" ? { ...PASS, context: text } : { ...PASS, notice: text };
  },
};
