import { runHook } from "../../runtime/run.ts";

await runHook("lazy_shortcut_detector", () => import("./detector.ts"));
