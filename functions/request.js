// Checks who is calling and reads what they sent.
import config from "../py/secondlook/backends/claude.json";
import { Failure } from "./failure.js";

/**
 * @param {Request} request
 * @returns {Promise<unknown>} The parsed body of a JSON POST from one of our own pages.
 */
export async function readRequest(request) {
  if (request.method !== "POST") throw new Failure("wrong-method");
  const bytes = await readBounded(request);
  if (!isFromOurPage(request)) throw new Failure("wrong-origin");
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("Content-Type") ?? "")) throw new Failure("wrong-type");
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes));
  } catch {
    throw new Failure("bad-request");
  }
}

/**
 * A page asks this first, so that no text goes to a host that could not pass it on.
 * @param {any} body
 */
export function isProbe(body) {
  return body?.probe === true && Object.keys(body).length === 1;
}

/** @param {Request} request */
function isFromOurPage(request) {
  const origin = request.headers.get("Origin");
  // Some browsers hide the origin under our no-referrer policy, but still say how the sites are related.
  if (origin === null || origin === "null") return request.headers.get("Sec-Fetch-Site") === "same-origin";
  return origin === new URL(request.url).origin;
}

/**
 * Also counts the bytes as they arrive, since a body need not declare its length.
 * @param {Request} request
 */
async function readBounded(request) {
  if (Number(request.headers.get("Content-Length")) > config.max_request_bytes) throw new Failure("too-large");
  const bytes = new Uint8Array(config.max_request_bytes);
  let size = 0;
  for await (const chunk of request.body ?? []) {
    if (size + chunk.length > bytes.length) throw new Failure("too-large");
    bytes.set(chunk, size);
    size += chunk.length;
  }
  return bytes.subarray(0, size);
}

/**
 * Who an allowance belongs to. An IPv6 customer holds a whole /64, so that counts as one visitor.
 * @param {Request} request
 */
export function visitorOf(request) {
  const address = request.headers.get("CF-Connecting-IP") ?? "";
  if (!address.includes(":") || address.includes(".")) return address.slice(address.lastIndexOf(":") + 1);
  const [head, tail = []] = address.split("::").map((side) => side.split(":").filter(Boolean));
  const zeros = Array(Math.max(0, 8 - head.length - tail.length)).fill("0");
  const network = [...head, ...zeros, ...tail].slice(0, 4);
  return network.map((group) => parseInt(group, 16).toString(16)).join(":");
}
