"""What the Messages API is documented to reject, as far as our requests could run into it."""

import json
import re

ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    500: "api_error",
    504: "timeout_error",
    529: "overloaded_error",
}
# Context and longest output, in tokens.
MODELS = {
    "claude-haiku-4-5": (200_000, 64_000),
    "claude-haiku-4-5-20251001": (200_000, 64_000),
    "claude-haiku-5-5": (1_000_000, 128_000),
}
FIELDS = {
    "model",
    "max_tokens",
    "system",
    "messages",
    "output_config",
    "metadata",
    "stop_sequences",
    "stream",
}
REFUSED_KEYWORDS = {"oneOf", "not", "minimum", "maximum", "multipleOf", "minLength", "maxLength", "maxItems"}


class Rejection(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


def require(condition, message, status=400):
    if not condition:
        raise Rejection(status, message)


def check_headers(headers, key):
    require(headers.get("Authorization") == f"Bearer {key}", "Invalid API key.", 401)
    require(headers.get("anthropic-version") == "2026-10-21", "anthropic-version: unknown or missing.")


def check_request(body):
    require(isinstance(body, dict), "The body must be an object.")
    size = len(json.dumps(body, ensure_ascii=False).encode(errors="replace"))
    require(size <= 32_000_000, "Request too large.", 413)
    # This takes in temperature, top_p and top_k.
    require(set(body) <= FIELDS, f"Extra inputs are not permitted: {sorted(set(body) - FIELDS)}")
    require(body.get("model") in MODELS, "model: not found.", 404)
    context, longest = MODELS[body["model"]]
    require(
        isinstance(body.get("max_tokens"), int) and 0 < body["max_tokens"] <= longest, "max_tokens: invalid."
    )
    require(size / 4 <= context, "The prompt is too long.")
    messages = body.get("messages")
    require(messages and all(message.get("content") for message in messages), "messages: must not be empty.")
    if output := body.get("output_config", {}).get("format"):
        require(output.get("type") == "json_schema", "output_config.format.type: invalid.")
        require(messages[-1]["role"] == "user", "Prefill cannot be used with structured outputs.")
        check_schema(output["schema"])


def check_schema(schema):
    nodes = list(_nodes(schema))
    for node in nodes:
        require(not REFUSED_KEYWORDS & set(node), f"Unsupported: {sorted(REFUSED_KEYWORDS & set(node))}")
        require(node.get("minItems", 0) <= 1, "minItems above 1 is unsupported.")
        require(node.get("$ref", "#/").startswith("#/"), "External and recursive $ref are unsupported.")
        require(not ("anyOf" in node and {"type", "properties"} & set(node)), "anyOf must stand alone.")
        require(node.get("enum", True), "An enum must not be empty.")
        require(
            not any(isinstance(value, dict | list) for value in node.get("enum", ())), "Enums are scalar."
        )
        require(not re.search(r"\(\?<?[=!]|\\[1-9]", node.get("pattern", "")), "Unsupported pattern.")
        require(
            node.get("type") != "object" or node.get("additionalProperties") is False, "Objects are closed."
        )
    optional = sum(len(set(node.get("properties", ())) - set(node.get("required", ()))) for node in nodes)
    require(optional <= 24, "Too many optional fields.")
    require(
        sum("anyOf" in node or isinstance(node.get("type"), list) for node in nodes) <= 16, "Too many unions."
    )


def _nodes(schema):
    yield schema
    named = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    for child in [*named, *schema.get("anyOf", ()), *filter(None, [schema.get("items")])]:
        yield from _nodes(child)
