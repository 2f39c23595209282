// The model is asked for an `explanation`, since a field named `reasoning` can draw a refusal.
import config from "../../py/secondlook/backends/claude.json";

/**
 * An entry's reason, under either name, if it is short. The routes give it as `reasoning`.
 * @param {any} entry
 * @returns {string | undefined}
 */
export function reasonIn(entry) {
  const reason = entry.explanation ?? entry.reasoning;
  return typeof reason === "string" && reason.length <= config.max_reason_length ? reason : undefined;
}
