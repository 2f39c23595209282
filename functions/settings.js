// The owner's settings, checked. Anything missing or senseless closes the function.
import config from "../py/secondlook/backends/claude.json";
import { Failure } from "./failure.js";

/** @typedef {{id: string, prices: Record<string, number>}} Model Prices are microdollars a token. */
/** @typedef {ReturnType<typeof readSettings>} Settings */

/** @param {Env} env */
export function readSettings(env) {
  const key = env.ANTHROPIC_API_KEY?.trim();
  if (!key || !env.ANTHROPIC_BASE_URL) throw new Failure("not-set-up");
  return {
    key,
    url: `${env.ANTHROPIC_BASE_URL.replace(/\/+$/, "")}/v1/messages`,
    model: priced(env.CLAUDE_MODEL || config.model),
    fallback: priced(env.CLAUDE_FALLBACK_MODEL || config.fallback_model),
    timeoutMs: 1000 * amount(env.CLAUDE_TIMEOUT_SECONDS || config.timeout_seconds),
    limits: { requests: amount(env.VISITOR_DAILY_REQUESTS), microdollars: 1e6 * amount(env.DAILY_SPEND_USD) },
  };
}

/**
 * @param {string} id
 * @returns {Model}
 */
function priced(id) {
  const prices = new Map(Object.entries(config.usd_per_million_tokens)).get(id);
  if (!prices) throw new Failure("not-set-up");
  return { id, prices };
}

/** @param {string | number} value */
function amount(value) {
  const number = Number(value);
  if (!Number.isFinite(number) || number < 0) throw new Failure("not-set-up");
  return number;
}
