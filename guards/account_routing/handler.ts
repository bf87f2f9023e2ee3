import { guardHandler, type Handler } from "../../core/program/handler.ts";
import { decideOnHost } from "./decide.ts";

export const routingHandler: Handler = guardHandler("account-routing-guard", 5, decideOnHost);
