"""A loopback stand-in for a server with OpenAI's chat API. Its errors are shaped like llama.cpp's."""

import json

from tests.claude.stand_in import Reply, StandIn


def completion(content, finish_reason="stop", prompt_tokens=5500):
    text = content if isinstance(content, str | None) else json.dumps(content)
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return Reply({"choices": [choice], "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 9}})


def failure(status, message):
    return Reply({"error": {"code": status, "message": message}}, status)


def lines_in(request):
    return [json.loads(line) for line in request["messages"][1]["content"].split("\n")]


class ChatServer(StandIn):
    path = "/v1/chat/completions"

    def reset(self):
        super().reset()
        self.respond = lambda request: completion({"findings": []})

    def check_headers(self, headers):
        self.authorization = headers.get("Authorization")

    def route(self, method, path, body):
        if (method, path) != ("POST", self.path):
            return failure(404, "File Not Found")
        self.requests.append(body)
        return self.script.pop(0) if self.script else self.respond(body)
