export * from "npm:zod@4.6.7/mini";
