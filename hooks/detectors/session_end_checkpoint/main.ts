import { runHook } from "../../runtime/run.ts";

await runHook("session_end_checkpoint", () => import("./detector.ts"));
