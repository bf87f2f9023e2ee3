/** Each runner's files, the calls that reach a `git push`, and those that do not. */
const MAKEFILE = `.PHONY: build deploy
GIT ?= git
VERB = $(LATE)
LATE := push
MODE = preview
include mk/*.mk
-include missing.mk

build: ## git push comes later
\t@echo "then git push"
\t# git push

deploy: build
\t@-$(GIT) $(VERB) origin main
all: build | deploy
inline: ; git push
twice::
\techo one
twice::
\tcd content && \\
\t  git push
send-%:
\tgit $*
staged:
ifeq ($(MODE),live)
\tgit push
else ifeq "$(MODE)" "other"
\techo other
else
\techo preview
endif
define run
echo start
git $(1)
endef
called:
\t$(call run,push)
looked:
\t$(call run,status)
define rule
made-$(1):
\tgit $(1)
endef
$(foreach verb,push status,$(eval $(call rule,$(verb))))
own: MODE = push
own: helper
helper:
\tgit $(MODE)
nested:
\t$(MAKE) staged
below:
\t$(MAKE) -C docs
forced:
\t+git push
chained:
\t$(MAKE) build && git push
shelled:
\techo $(shell git push)
export WORD = push
exported:
\tgit $$WORD
do-push do-status: do-%:
\tgit $(@:do-%=%)
pages: $(patsubst %.md,%.html,$(wildcard *.md))
%.html: %.md
\techo $< $@
`;

const JUSTFILE = `set positional-arguments
import 'more.just'
mod docs
alias d := deploy
mode := env_var_or_default("MODE", "preview")
verb := if mode == "live" { "pu" + "sh" } else { "status" }

# git push comes later
build:
    @echo "then git push"

[group('site')]
deploy remote="origin": build
    -git push {{remote}} main

after: build && deploy
run word='status' *rest:
    git {{ word }} {{rest}}
passing: (run "push")
looking: (run "status")
staged:
    git {{verb}}
script:
    #!/usr/bin/env bash
    word=push
    git $word
positional word:
    git "$1"
exported $WORD:
    git $WORD
ticked:
    echo {{ \`git push\` }}
nested:
    {{just_executable()}} deploy
`;

const TASKFILE = `version: '3'
includes:
  docs: {taskfile: ./docs, dir: ./docs, aliases: [d]}
vars:
  VERB: status
x-base: &base
  cmds: [git push]
tasks:
  default: echo "then git push"
  deploy:
    aliases: [ship]
    deps: [default]
    cmds:
      - cmd: git push origin main
  all: {deps: [deploy]}
  run: git {{.VERB}}
  say: git {{.WHAT}}
  passing:
    cmds: [{task: say, vars: {WHAT: push}}]
  looking:
    cmds: [{task: say, vars: {WHAT: status}}]
  args: git {{.CLI_ARGS}}
  deferred:
    cmds: [{defer: git push}, echo]
  staged:
    vars: {MODE: '{{.TO | default "preview"}}'}
    cmd: '{{if eq .MODE "live"}}git push{{else}}echo preview{{end}}'
  each:
    cmds: [{for: [status, push], cmd: 'git {{.ITEM}}'}]
  dynamic:
    vars: {OUT: {sh: git push}}
    cmds: [echo]
  exported:
    env: {W: push}
    cmds: [git $W]
  do-*: git {{index .MATCH 0}}
  merged:
    <<: *base
`;

const calls = (program, text) => text.split(/,\s+/).map((rest) => `${program} ${rest}`.trim());

export const RECIPES = {
  make: {
    files: {
      Makefile: MAKEFILE,
      "mk/more.mk": ".DEFAULT_GOAL := build\nincluded:\n\tgit push\n",
      "docs/GNUmakefile": ".SILENT:\nfirst:\n\tgit push\nsecond:\n\techo\n",
    },
    pushes: calls(
      "make",
      `deploy, all, -j 4 build deploy, inline, twice, send-push, staged MODE=live, called, made-push, own,
      nested MODE=live, below, -C docs, -f docs/GNUmakefile, included, -n forced, -n chained, -n shelled, exported,
      do-push`,
    ),
    passes: calls(
      "make",
      `, build, -j 4, -n deploy, deploy --dry-run, -n below, send-status, staged, staged MODE=other, looked,
      made-status, helper, nested, deploy GIT=echo, -C docs second, do-status, pages, --version`,
    ),
  },
  just: {
    files: {
      justfile: JUSTFILE,
      "more.just": "imported:\n  git push\n",
      "docs/mod.just": "first:\n  git push\nsecond:\n  echo\n",
    },
    pushes: calls(
      "just",
      `deploy, d, build deploy, after, run push, passing, mode=live staged, --set mode live staged, script,
      positional push, exported push, ticked, nested, imported, docs, docs first, docs::first`,
    ),
    passes: calls(
      "just",
      `, build, -n deploy, --dry-run ticked, --list, --show deploy, run, run status deploy, looking, staged,
      positional status, docs second`,
    ),
  },
  task: {
    files: {
      "Taskfile.yml": TASKFILE,
      "docs/Taskfile.yml":
        "version: '3'\ntasks:\n  out: git push\n  up: [{task: ':deploy'}]\n  near: [{task: out}]\n  fine: echo\n",
    },
    pushes: calls(
      "task",
      `deploy, ship, all, run VERB=push, passing, args -- push, deferred, staged TO=live, each, dynamic, exported,
      do-push, merged, docs:out, d:up, docs:near`,
    ),
    passes: calls(
      "task",
      ", --dry deploy, deploy -n, --list, --summary deploy, run, looking, args -- status, staged, do-status, docs:fine",
    ),
  },
  deno: {
    files: {
      "deno.json": {
        workspace: ["./docs"],
        tasks: {
          build: "echo 'then git push'",
          deploy: "deno task build && git push",
          all: { dependencies: ["build", "deploy"] },
          run: { command: "git" },
        },
      },
      "docs/deno.json": { name: "@site/docs", exports: {}, tasks: { out: "git push" } },
      "package.json": { scripts: { old: "git push" } },
    },
    pushes: calls(
      "deno",
      `task deploy, task -q all, task run push, task 'dep*', task old, task -r out, task --cwd docs out,
      task --eval 'git push', run deploy`,
    ),
    passes: calls("deno", "task, task build, task run status, task out, test deploy"),
  },
};
