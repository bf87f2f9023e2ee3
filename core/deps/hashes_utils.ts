export * from "npm:@noble/hashes@2.5.1/utils.js";
