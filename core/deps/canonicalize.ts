export { default } from "npm:canonicalize@5.1.0";
