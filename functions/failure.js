// Every way a request can fail. Messages are fixed, so none can carry a person's text or a model's.

const FAILURES = {
  "bad-request": { status: 400, message: "The request is not in the form that this address takes." },
  "wrong-origin": { status: 403, message: "Only this site's own pages may call this address." },
  "not-found": { status: 404, message: "Not found." },
  "wrong-method": { status: 405, message: "This address takes only POST." },
  "too-large": { status: 413, message: "The request is too large." },
  "wrong-type": { status: 415, message: "This address takes only JSON." },
  allowance: { status: 429, message: "You have used today's allowance." },
  budget: { status: 503, message: "The site has used today's budget." },
  "not-set-up": { status: 503, message: "The link to Claude is not set up." },
  unavailable: { status: 503, message: "Claude is busy or unavailable." },
  timeout: { status: 503, message: "Claude took too long to answer." },
  refused: { status: 503, message: "Claude declined to answer." },
  "cut-off": { status: 503, message: "Claude's answer was cut off. Send less at a time." },
  malformed: { status: 503, message: "Claude's answer could not be understood." },
};

export class Failure extends Error {
  /**
   * @param {keyof typeof FAILURES} id
   * @param {number} [retryAfter] Seconds.
   */
  constructor(id, retryAfter) {
    super(FAILURES[id].message);
    this.id = id;
    this.retryAfter = retryAfter;
  }

  response() {
    const response = json({ error: { id: this.id, message: this.message } }, FAILURES[this.id].status);
    if (this.retryAfter) response.headers.set("Retry-After", String(this.retryAfter));
    if (this.id === "wrong-method") response.headers.set("Allow", "POST");
    return response;
  }
}

/**
 * The site's `_headers` file does not apply to the function's responses.
 * @param {unknown} body
 */
export function json(body, status = 200) {
  const headers = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
  };
  return Response.json(body, { status, headers });
}
