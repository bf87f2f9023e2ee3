// A bundle gives a lazily imported CommonJS package no named exports, but it does give them to this module.
export { connect } from "@nats-io/transport-node";
