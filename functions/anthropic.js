// One call to the Messages API, by plain fetch: the SDK would be most of the bundle.
import config from "../py/secondlook/backends/claude.json";
import { Failure } from "./failure.js";

const API_VERSION = "2026-10-21";
// The API wraps a request in some text of its own, which is billed too.
const WRAPPING_TOKENS = 1000;
// An empty account and a spend limit have no status of their own.
const OUT_OF_MONEY = /credit balance|usage limit|enforced_spend_limit_reached/i;

/** @typedef {import("./settings.js").Model} Model */
/** @typedef {{prompt: string, content: string, schema: object}} Question */

const THINKING_TOKENS = new Map(Object.entries(config.thinking_tokens));
/** @param {Model} model Thinking counts towards `max_tokens`, so a model that thinks gets more. */
const longestAnswer = (model) => config.max_tokens + (THINKING_TOKENS.get(model.id) ?? 0);

/**
 * @param {Model} model
 * @param {Question} question
 */
export function requestBody(model, { prompt, content, schema }) {
  const body = {
    model: model.id,
    max_tokens: longestAnswer(model),
    system: [{ type: "text", text: prompt, cache_control: { type: "ephemeral" } }],
    messages: [{ role: "user", content }],
    output_config: { format: { type: "json_schema", schema } },
  };
  return new TextEncoder().encode(JSON.stringify(body));
}

/**
 * The most that a request can cost, in microdollars: no token is shorter than a byte.
 * @param {Model} model
 * @param {Uint8Array} body
 */
export function worstCost(model, body) {
  return cost(model, { cache_creation_input_tokens: body.length + WRAPPING_TOKENS, output_tokens: longestAnswer(model) });
}

/**
 * @param {Model} model
 * @param {Record<string, number>} tokens
 */
export function cost(model, tokens) {
  return Math.ceil(Object.entries(tokens).reduce((sum, [kind, count]) => sum + count * model.prices[kind], 0));
}

/**
 * @param {Model} model
 * @param {any} message
 * @returns {Record<string, number> | undefined} The billed tokens by kind, if the response says.
 */
export function tokensOf(model, message) {
  const counts = Object.keys(model.prices).map((kind) => [kind, message?.usage?.[kind]]);
  const tokens = Object.fromEntries(counts.filter(([, count]) => Number.isSafeInteger(count) && count >= 0));
  return "input_tokens" in tokens && "output_tokens" in tokens ? tokens : undefined;
}

/**
 * @param {import("./settings.js").Settings} settings
 * @param {Uint8Array} body
 * @param {AbortSignal} signal
 * @returns {Promise<{response: Response, text: string}>}
 */
export async function post({ url, key }, body, signal) {
  const headers = { Authorization: `Bearer ${key}`, "anthropic-version": API_VERSION, "Content-Type": "application/json" };
  try {
    // A redirect is not followed, so the key and the text go to one address only.
    const response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
    return { response, text: await response.text() };
  } catch {
    throw new Failure(signal.aborted ? "timeout" : "unavailable");
  }
}

/**
 * What a visitor is told about an error from the API. Its own message may quote the request, so it stays here.
 * @param {Response} response
 * @param {string} text
 */
export function failureOf(response, text) {
  const spent = [400, 429].includes(response.status) && OUT_OF_MONEY.test(text);
  if (spent || response.status === 402) return new Failure("budget");
  // A 403 may also mean that the function ran in a region that Anthropic does not serve: see `placement`.
  if ([401, 403, 404].includes(response.status)) return new Failure("not-set-up");
  const wait = response.headers.get("Retry-After") ?? "";
  return new Failure("unavailable", /^\d{1,5}$/.test(wait) ? Number(wait) : 60);
}

/** @param {string} text */
export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Failure("malformed");
  }
}

/**
 * The JSON that Claude wrote. Only a finished answer is parsed.
 * @param {any} message
 * @returns {unknown}
 */
export function answerOf(message) {
  const stop = message?.stop_reason;
  if (stop === "refusal") throw new Failure("refused");
  if (stop === "max_tokens" || stop === "model_context_window_exceeded") throw new Failure("cut-off");
  if (stop !== "end_turn" || !Array.isArray(message.content)) throw new Failure("malformed");
  const texts = message.content.map((/** @type {any} */ block) => (block?.type === "text" ? block.text : ""));
  return parse(texts.join("").trim().replace(/^```\w*|```$/g, ""));
}
