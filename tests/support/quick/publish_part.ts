import { loadPart } from "./parts.ts";

await loadPart("publish");
