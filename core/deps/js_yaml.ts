export * from "npm:js-yaml@5.6.1";
