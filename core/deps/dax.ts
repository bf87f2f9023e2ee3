export * from "npm:dax@0.50.2";
export { default } from "npm:dax@0.50.2";
