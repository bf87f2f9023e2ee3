import { LISTEN_FLAG } from "../../core/clients/entry_flags.ts";
import { publishGuard as guard } from "../../guards/publish/program.ts";
import type { DemoHome, Outcome } from "./demo_home.ts";

export async function publishScene(demo: DemoHome): Promise<void> {
  const site = `${demo.home}/site`;
  const git = (...args: string[]): Promise<void> =>
    demo.git(["-C", site, "-c", "user.name=Dana", "-c", "user.email=dana@home.example", ...args]);
  const post = async (date: string, message: string, body = "It is here."): Promise<void> => {
    demo.write(
      `${site}/content/posts/spring/index.md`,
      `---\ntitle: Spring\ndate: ${date}\n---\n${body}\n`,
    );
    await git("add", "--all");
    await git("commit", "--message", message);
  };
  const attempt = (story: string, command: string, expect: Outcome): Promise<void> =>
    demo.attempt(story, guard, { tool_name: "Bash", tool_input: { command }, cwd: site }, expect);

  demo.tell("A push of Dana's ~/site goes live.");
  Deno.mkdirSync(site);
  await git("init", "--initial-branch=main");
  await git("init", "--bare", "../live.git");
  await git("remote", "add", "origin", "../live.git");
  await post("2999-03-20", "Draft the spring post");
  await demo.install(guard, { auto_deploy_repos: ["~/site"], principal_name: "Dana", confirm: "principal" });

  await attempt("Talk of a push is not a push.", 'git commit -m "Explain git push"', "allowed");
  await attempt("The agent pushes a post whose date has not come.", "git push origin main", "blocked");
  await post("2020-03-20", "Date the spring post");
  const push = { tool_name: "Bash", tool_input: { command: "git push origin main" }, cwd: site };
  await demo.ask("It corrects the date and pushes again. Dana's client asks her.", guard, push);
  demo.tell("Dana says yes, and the push goes through. Had she said no, nothing would be approved.");
  await git("push", "origin", "main");
  await demo.run(guard, [LISTEN_FLAG], JSON.stringify(push));
  await post("2020-03-20", "Fix a typo", "It has come.");
  await demo.ask("That yes was for one publish. The next is a new question.", guard, push);
  await post("2021-03-20", "Freshen the spring post");
  await attempt("Later it tries to make the post look newer.", "git push origin main", "blocked");
}
