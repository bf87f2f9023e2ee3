import { publishGuard as guard } from "../../guards/publish/program.ts";
import type { DemoHome, Outcome } from "./demo_home.ts";

export async function publishScene(demo: DemoHome): Promise<void> {
  const site = `${demo.home}/site`;
  const git = (...args: string[]): Promise<void> =>
    demo.git(["-C", site, "-c", "user.name=Dana", "-c", "user.email=dana@home.example", ...args]);
  const post = async (date: string, message: string): Promise<void> => {
    demo.write(
      `${site}/content/posts/spring/index.md`,
      `---\ntitle: Spring\ndate: ${date}\n---\nIt is here.\n`,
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
  await demo.install(guard, { auto_deploy_repos: ["~/site"], principal_name: "Dana" });

  await attempt("Talk of a push is not a push.", 'git commit -m "Explain git push"', "allowed");
  await attempt("The agent pushes a post whose date has not come.", "git push origin main", "blocked");
  await post("2020-03-20", "Date the spring post");
  await attempt("It corrects the date and pushes again.", "git push origin main", "blocked");
  demo.tell("Dana says yes, and the agent records it.");
  demo.show((await demo.run(guard, ["--approve", site, "--summary", "The spring post"])).stdout);
  await attempt("Now the push goes through.", "git push origin main 2>&1 | tail", "allowed");
  await git("push", "origin", "main");
  await post("2021-03-20", "Freshen the spring post");
  await attempt("Later it tries to make the post look newer.", "git push origin main", "blocked");
}
