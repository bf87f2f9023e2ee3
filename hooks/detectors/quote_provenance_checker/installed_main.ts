/** Setup's copy is on, so it loads at once what `main.ts` leaves for later. */
import { runLoadedHook } from "../../runtime/run_loaded.ts";
import { detector } from "./detector.ts";

await runLoadedHook(detector);
