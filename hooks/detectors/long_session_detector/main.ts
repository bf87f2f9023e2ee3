import { runHook } from "../../runtime/run.ts";

await runHook("long_session_detector", () => import("./detector.ts"));
