// Puts a question to Claude within the budget: reserve, call, settle, log.
import { answerOf, cost, failureOf, parse, post, requestBody, tokensOf, worstCost } from "./anthropic.js";
import { Failure } from "./failure.js";
import { readSettings } from "./settings.js";

/**
 * @typedef {object} Job
 * @property {string} route
 * @property {string} visitor
 * @property {import("./anthropic.js").Question} question
 * @property {(answer: unknown) => unknown} reply
 */

/**
 * @param {Job} job
 * @param {Env} env
 * @returns {Promise<unknown>} The job's reply to Claude's answer.
 */
export async function forward(job, env) {
  const settings = readSettings(env);
  const budget = env.BUDGET.getByName("site");
  // One deadline for both calls, so that the page hears back before its own.
  const signal = AbortSignal.timeout(settings.timeoutMs);

  /**
   * @param {import("./settings.js").Model} model
   * @param {string | null} visitor
   */
  async function attempt(model, visitor) {
    const body = requestBody(model, job.question);
    const reservation = await budget.reserve(visitor, worstCost(model, body), settings.limits);
    if ("denied" in reservation) throw new Failure(reservation.denied, reservation.retryAfter);
    // A call whose cost we never learn may still be billed, so it counts at its worst.
    let spent = reservation.microdollars;
    let outcome = "ok";
    let status, tokens;
    try {
      const { response, text } = await post(settings, body, signal);
      status = response.status;
      if (status !== 200) {
        spent = 0;
        throw failureOf(response, text);
      }
      const message = parse(text);
      tokens = tokensOf(model, message);
      if (tokens) spent = cost(model, tokens);
      return job.reply(answerOf(message));
    } catch (error) {
      outcome = error instanceof Failure ? error.id : "fault";
      throw error;
    } finally {
      console.log(JSON.stringify({ route: job.route, model: model.id, status, tokens, usd: spent / 1e6, outcome }));
      // If this fails the larger reservation stands, and the visitor still gets what was paid for.
      await budget.settle({ day: reservation.day, microdollars: reservation.microdollars }, spent).catch(() => {});
    }
  }

  try {
    return await attempt(settings.model, job.visitor);
  } catch (error) {
    if (error instanceof Failure && error.id === "refused") return attempt(settings.fallback, null);
    throw error;
  }
}
