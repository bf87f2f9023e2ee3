/** A skill as an installer leaves it, with the note that names its source. */
export function installSkill(home, name) {
  home.write(`.claude/skills/${name}/.source.json`, {
    installed_by: "skills",
    source_repo: "https://git.example/skills",
    source_path: name,
    source_commit: "abc123",
  });
}
