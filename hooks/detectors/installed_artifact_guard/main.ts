import { runHook } from "../../runtime/run.ts";

await runHook("installed_artifact_guard", () => import("./detector.ts"));
