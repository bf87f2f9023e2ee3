// Later versions fill a table for their formatter as they load, which every program would pay for at each start.
export * from "npm:jsonc-parser@3.2.0";
