export * from "npm:@noble/hashes@2.5.1/legacy.js";
