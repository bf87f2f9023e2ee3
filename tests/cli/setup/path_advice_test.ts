import assert from "node:assert/strict";
import { pathAdvice } from "../../../cli/setup/path_advice.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { Home } from "../../support/home.ts";

const EXPORT = 'export PATH="$HOME/.gatehouse/bin:$PATH"';

const adviceIn = (home, env, os = "linux") =>
  pathAdvice({ ...bareHost(home.dir), env: (name) => env[name] }, os);

Deno.test("the line for the PATH goes in the file that a new terminal reads", () => {
  using home = new Home();
  const fish = 'fish_add_path -g "$HOME/.gatehouse/bin"';
  for (
    const [env, os, file, line] of [
      [{ SHELL: "/bin/zsh" }, "darwin", "~/.zshrc", EXPORT],
      [{ SHELL: "/bin/zsh-5.9", ZDOTDIR: home.path("zsh") }, "linux", "~/zsh/.zshrc", EXPORT],
      [{ SHELL: "/bin/bash" }, "linux", "~/.bashrc", EXPORT],
      [{ SHELL: "/opt/homebrew/bin/bash" }, "darwin", "~/.bash_profile", EXPORT],
      [{ SHELL: "/bin/ash" }, "linux", "~/.profile", EXPORT],
      [{ SHELL: "/usr/bin/fish" }, "linux", "~/.config/fish/config.fish", fish],
      [{ SHELL: "/usr/bin/fish", XDG_CONFIG_HOME: "/srv/x" }, "linux", "/srv/x/fish/config.fish", fish],
    ]
  ) {
    const advice = adviceIn(home, env, os);
    assert.ok(advice.endsWith(`add this line to ${file} and open a new terminal:\n  ${line}`), advice);
  }
  assert.match(adviceIn(home, { SHELL: "/bin/tcsh" }), /add \S+\/\.gatehouse\/bin to your PATH\.$/);
});

Deno.test("a new .bash_profile is not suggested where it would hide the owner's .profile", () => {
  using home = new Home();
  home.write(".profile", "");
  assert.match(adviceIn(home, { SHELL: "/bin/bash" }, "darwin"), /line to ~\/\.profile /);
});

Deno.test("a line that is already there is not given again, unless it is a comment", () => {
  using home = new Home();
  home.write(".zshrc", `# ${EXPORT}\n`);
  assert.match(adviceIn(home, { SHELL: "/bin/zsh" }), /add this line/);
  home.write(".zshrc", `alias g=git\n  ${EXPORT}`);
  assert.match(
    adviceIn(home, { SHELL: "/bin/zsh" }),
    /^[^\n]*open a new terminal, which reads ~\/\.zshrc\.$/,
  );
});
