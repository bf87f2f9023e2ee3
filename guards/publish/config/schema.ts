import * as z from "../../../core/deps/zod.ts";

const name = z.string();
const text = z.optional(name);
const names = z.array(name);

export const siteSchema = z.object({
  label: text,
  principal_name: text,
  content_layout: z.optional(z.literal(["nested-date", "flat"])),
  content_roots: z.optional(names),
  live_branches: z.optional(names),
  publish_commands: z.optional(names),
  schedules_posts: z.optional(z.boolean()),
  has_posts: z.optional(z.boolean()),
});

export const configSchema = z.object({
  version: z.optional(z.literal(1)),
  auto_deploy_repos: names,
  principal_name: text,
  sites: z.optional(z.record(name, siteSchema)),
  confirm: z.optional(z.literal(["chat", "principal"])),
  gate_workers: z.optional(z.boolean()),
  paused: z.optional(z.unknown()),
});
