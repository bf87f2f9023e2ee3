export { unzipRaw } from "npm:unzipit@2.1.1";
