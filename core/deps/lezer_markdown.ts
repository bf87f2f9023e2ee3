export * from "npm:@lezer/markdown@1.8.3";
