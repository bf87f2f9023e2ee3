import { runHook } from "../../runtime/run.ts";

await runHook("sub_agent_brief_scanner", () => import("./detector.ts"));
