// The function: check the request, look for a crisis, and forward to Claude within the budget.
import { Failure, json } from "./failure.js";
import { forward } from "./forward.js";
import { isProbe, readRequest, visitorOf } from "./request.js";
import { signsIn } from "./sentinel.js";
import { readSettings } from "./settings.js";
import { TASKS } from "./tasks/index.js";

export { Budget } from "./budget.js";

/** @type {ExportedHandler<Env>} */
export default {
  fetch(request, env, ctx) {
    const response = respond(request, env);
    // If the visitor leaves, the call still gets the chance to be settled.
    ctx.waitUntil(response);
    return response;
  },
};

/**
 * @param {Request} request
 * @param {Env} env
 */
async function respond(request, env) {
  const { pathname } = new URL(request.url);
  const task = TASKS.find(({ route }) => route === pathname);
  if (!task) return new Failure("not-found").response();
  try {
    return json(await perform(task, request, env));
  } catch (error) {
    // An unforeseen error, such as the budget being out of reach, closes the door. Its message is not logged.
    const failure = error instanceof Failure ? error : new Failure("unavailable");
    const fault = failure === error ? undefined : /** @type {Error} */ (error)?.name;
    console.log(JSON.stringify({ route: task.route, failed: failure.id, fault }));
    return failure.response();
  }
}

/**
 * @param {import("./tasks/index.js").Task<any>} task
 * @param {Request} request
 * @param {Env} env
 */
async function perform(task, request, env) {
  const body = await readRequest(request);
  if (isProbe(body)) {
    readSettings(env);
    return { ready: true };
  }
  const input = task.check(body);
  const signs = signsIn(task.ownWords(input));
  const crisis = signs.some(({ level }) => level === "high") || Boolean(task.saysCrisis?.(input));
  if (crisis && task.inCrisis) return task.inCrisis(signs);
  const question = { prompt: task.prompt, content: task.content(input), schema: task.schema(crisis) };
  /** @param {unknown} answer */
  const reply = (answer) => task.reply(answer, input, crisis);
  return forward({ route: task.route, visitor: visitorOf(request), question, reply }, env);
}
