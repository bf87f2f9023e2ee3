/** The site generators that can deploy what they build. */
import { likeliest, wordsOf } from "../lib/tool_call.ts";
import type { Tool } from "./tool.ts";

export const GENERATOR_TOOLS: readonly Tool[] = [
  {
    programs: "hugo hugo-bin hugo-extended",
    service: "Hugo's deploy target",
    valued:
      "-s --source -d --destination -e --environment -b --baseURL --config --configDir --target -t --theme",
    chdir: "-s --source",
    ways: [{ verbs: "deploy", unless: "--dryRun" }],
  },
  {
    programs: "mkdocs",
    service: "GitHub Pages",
    pushes: true,
    valued: "-f --config-file -m --message -b --remote-branch -r --remote-name -d --site-dir -t --theme",
    config: "-f --config-file",
    ways: [{ verbs: "gh-deploy" }],
  },
  {
    programs: "mike",
    service: "GitHub Pages",
    pushes: true,
    valued: "-F --config-file -m --message -b --branch -r --remote -t --title",
    config: "-F --config-file",
    ways: [{ verbs: "deploy, alias, set-default, retitle, delete", when: (call) => call.isOn("-p --push") }],
  },
  {
    programs: "docusaurus",
    service: "GitHub Pages",
    pushes: true,
    valued: "-l --locale --out-dir --config --target-dir",
    config: "--config",
    ways: [{ verbs: "deploy", paths: likeliest }],
  },
  {
    programs: "hexo hexo-cli",
    service: "Hexo's deploy target",
    pushes: true,
    valued: "--cwd --config -m --message -c --concurrency",
    chdir: "--cwd",
    // It takes any start of a verb that is not ambiguous.
    ways: [
      { verbs: "deploy, deplo, depl, dep, de, d" },
      {
        verbs: "generate, generat, genera, gener, gene, gen, ge, g",
        when: (call) => call.isOn("-d --deploy"),
      },
    ],
  },
  {
    programs: "quarto",
    service: "Quarto's publishing target",
    pushes: true,
    valued: "--id --server --token --profile",
    ways: [{ verbs: "publish", except: "publish accounts", paths: (rest) => wordsOf(rest).slice(-1) }],
  },
  {
    programs: "invoke inv",
    service: "Pelican's deploy target",
    pushes: true,
    valued: "-r --search-root -c --collection -f --config",
    chdir: "-r --search-root",
    mention: "publish|gh-pages",
    ways: [{
      // It runs each task that it is given.
      when: (_, rest) => wordsOf(rest).some(({ text }) => /^(publish|gh[-_]pages|cf[-_]upload)$/.test(text)),
      unless: "--dry -R --list -l",
    }],
  },
  {
    programs: "middleman",
    service: "Middleman's deploy target",
    pushes: true,
    valued: "-e --environment",
    ways: [{ verbs: "deploy" }, { verbs: "s3_sync", unless: "-n --dry-run --dry_run" }],
  },
  {
    programs: "ng",
    service: "Angular's deploy target",
    pushes: true,
    ways: [{ verbs: "deploy", unless: "--dry-run" }],
  },
  {
    programs: "nikola",
    service: "Nikola's deploy target",
    pushes: true,
    ways: [{ verbs: "deploy, github_deploy" }],
  },
  {
    programs: "lektor",
    service: "Lektor's deploy target",
    pushes: true,
    valued: "--project",
    config: "--project",
    ways: [{ verbs: "deploy" }],
  },
];
