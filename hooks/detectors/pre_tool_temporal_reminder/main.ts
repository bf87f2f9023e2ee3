import { runHook } from "../../runtime/run.ts";

await runHook("pre_tool_temporal_reminder", () => import("./detector.ts"));
