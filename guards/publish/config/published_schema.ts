import * as z from "../../../core/deps/zod.ts";
import { described } from "../../../core/config/described.ts";
import { paused, PAUSED_MEANING } from "../../../core/config/pause_schema.ts";
import { ANCHORED } from "../../../core/lib/paths.ts";
import { configSchema, siteSchema } from "./schema.ts";

const site = described(siteSchema, {
  label: "The site's name in messages. Default: its path.",
  principal_name: "What messages call the person who approves this site's publishes.",
  content_layout:
    "nested-date: posts are files named index.md. flat: every Markdown file. Default: nested-date if there are such files.",
  live_branches: "The branches that go live. Default: every branch.",
  publish_commands: "More commands that put the site live, each by its first words, such as rake ship.",
  content_roots:
    "The folders that hold posts, from the repository's root. Default: where the site's generator keeps them.",
  schedules_posts:
    "Whether the site holds a post back until its date, so that a future date may be published. Default: false.",
  has_posts: "False says that the site has no posts, so that finding none is not a to-do. Default: true.",
});

const folder = z.string().check(z.regex(ANCHORED));
const strict = {
  auto_deploy_repos: z.array(folder).check(z.minLength(1)),
  sites: z.optional(z.record(folder, site)),
  paused,
};

export const sitesSchema = described(z.extend(configSchema, strict), {
  version: "The format's version. Default: 1.",
  auto_deploy_repos: "The checkouts in which a push goes live: absolute paths, or ones that start with ~/.",
  principal_name: 'What messages call the person who approves. Default: "the principal".',
  sites: "Details of each site, under its path.",
  confirm:
    "principal: you are asked about each publish. chat: the agent asks you, and records your yes itself. Default: principal.",
  gate_workers: "Whether to block Cloudflare Worker deploys and remote D1 commands. Default: false.",
  paused: PAUSED_MEANING,
});
