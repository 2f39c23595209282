declare module "*.md" {
  const text: string;
  export default text;
}

/** The bindings and variables of wrangler.toml. */
interface Env {
  BUDGET: DurableObjectNamespace<import("./budget.js").Budget>;
  ANTHROPIC_API_KEY?: string;
  ANTHROPIC_BASE_URL: string;
  VISITOR_DAILY_REQUESTS: string;
  DAILY_SPEND_USD: string;
  CLAUDE_MODEL?: string;
  CLAUDE_FALLBACK_MODEL?: string;
  CLAUDE_TIMEOUT_SECONDS?: string;
}
