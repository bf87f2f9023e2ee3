export * from "npm:toml-eslint-parser@1.0.3";
