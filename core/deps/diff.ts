export * from "npm:diff@10.0.1";
