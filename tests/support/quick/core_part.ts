import { loadPart } from "./parts.ts";

await loadPart("core");
