"""Grok's account export."""

import re
from datetime import datetime

from ...models import Conversation, Speakers
from ...wording import english
from ..build import RawTurn, build
from ..file import File
from ..times import parse_time
from .export import Fields, list_of, one_per_record, shown_role, text_of
from .tree import branch_of_list

_RENDER = r"<grok:render\b[^<>]*+(?:(?<=/)>|>(?:(?:[^<]++|<(?!/?grok:render))*+</grok:render>)?)"


def _convert(record: Fields, file: File) -> list[Conversation]:
    about = record["conversation"] or {}
    every = [item.get("response", item) for item in list_of(record["responses"])]
    links = [(_id(m.get("_id") or m.get("response_id")), _id(m.get("parent_response_id"))) for m in every]
    messages = [
        RawTurn(
            role, re.sub(_RENDER, "", text_of(message.get("message"))), _time(message), message.get("model")
        )
        for message in branch_of_list(every, links, _id(about.get("leaf_response_id")), _time, file)
        if (role := shown_role(message["sender"], file))
    ]
    return build(english("Grok export"), messages, about.get("title"), Speakers(assistant="Grok"))


def _id(value: object) -> object:
    return value.get("$oid") if isinstance(value, dict) else value


def _time(message: Fields) -> datetime | None:
    return parse_time(message.get("create_time"))


EXPORT = one_per_record(
    lambda record: "conversation" in record and "responses" in record,
    _convert,
    lambda record: _id((record["conversation"] or {}).get("id")),
)
