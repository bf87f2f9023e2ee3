export { createTarDecoder } from "npm:modern-tar@0.8.7";
