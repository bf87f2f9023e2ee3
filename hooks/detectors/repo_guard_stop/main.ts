import { runHook } from "../../runtime/run.ts";

await runHook("repo_guard_stop", () => import("./detector.ts"));
