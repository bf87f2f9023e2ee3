import assert from "node:assert/strict";
import { createUser } from "@nats-io/nkeys";
import { identityFrom } from "../../../screening/mesh/signatures.ts";
import { CONFIG, World } from "../world.ts";
import { Broker, Daemon } from "../../support/broker.ts";
import { FORM, Home } from "../../support/home.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";

export const newIdentity = () => identityFrom(new TextDecoder().decode(createUser().getSeed()));
export const bytesOf = (value) => new TextEncoder().encode(JSON.stringify(value));

/** A broker, a host that has the provider and the services, and members with homes of their own. */
export class Team extends AsyncDisposableStack {
  static async start(settings) {
    const team = new Team();
    team.host = team.use(new Home());
    team.provider = team.use(new StandIn());
    team.provider.answer = catchesSample;
    team.broker = team.use(await new Broker(team.host, settings).start());
    team.host.env.MESH_URL = team.broker.url;
    team.serve([]);
    return team;
  }

  serve(callers, extra) {
    this.host.write(CONFIG, { provider: this.provider.url, timeout_ms: 30_000, callers, ...extra });
  }

  /** Starts one more copy of a service. */
  async run(name, ...args) {
    await this.host.succeed(["build", "--form", FORM, name]);
    const daemon = this.use(new Daemon([this.host.path(`dist/${name}`), ...args], this.host.env));
    [, daemon.id] = await daemon.says(/Serving .*(U[A-Z2-7]{55})/);
    return daemon;
  }

  /** A member whose screening is built for this provider. */
  async member(provider, env = {}, ...programs) {
    const world = new World(this.use(new Home()), this.provider);
    Object.assign(world.home.env, { MESH_URL: this.broker.url }, env);
    world.use = (extra) => world.configure({ provider, credential_env: undefined, ...extra });
    world.notes = (...args) => world.home.run([world.home.path("dist/room-notes"), ...args]);
    world.use();
    await world.build("room-notes", ...programs);
    world.id = (await world.notes("id")).stdout.trim();
    assert.match(world.id, /^U/);
    return world;
  }
}
