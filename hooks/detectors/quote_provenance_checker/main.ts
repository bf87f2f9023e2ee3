import { runHook } from "../../runtime/run.ts";

await runHook("quote_provenance_checker", () => import("./detector.ts"));
