export * from "npm:@nats-io/nkeys@2.0.3";
