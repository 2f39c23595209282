// The real function, with what a test cannot otherwise reach: its settings, its clock and its storage.
import real, { Budget as RealBudget } from "../../functions/index.js";

const DAY_MS = 86_400_000;
const realNow = Date.now;

export class Budget extends RealBudget {
  #broken = false;

  rig({ days = 0, broken = false }) {
    Date.now = () => realNow() + days * DAY_MS;
    this.#broken = broken;
  }

  reserve(...args) {
    if (this.#broken) this.ctx.abort("The object is out of reach.");
    return super.reserve(...args);
  }

  async stored(ringAlarm) {
    if (ringAlarm) this.alarm();
    const [days, visitors] = ["days", "visitors"].map((table) => [...this.ctx.storage.sql.exec(`SELECT * FROM ${table}`)]);
    return { days, visitors, alarm: await this.ctx.storage.getAlarm() };
  }
}

export default {
  async fetch(request, env, ctx) {
    const { name = "site", variables, ringAlarm, ...faults } = JSON.parse(request.headers.get("X-Rig") ?? "{}");
    const budget = env.BUDGET.getByName(name);
    await budget.rig(faults);
    if (new URL(request.url).pathname === "/api/stored") return Response.json(await budget.stored(ringAlarm));
    return real.fetch(request, { ...env, ...variables, BUDGET: { getByName: () => budget } }, ctx);
  },
};
