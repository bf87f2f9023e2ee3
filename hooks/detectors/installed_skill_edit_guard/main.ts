import { runHook } from "../../runtime/run.ts";

await runHook("installed_skill_edit_guard", () => import("./detector.ts"));
