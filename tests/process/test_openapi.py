"""The check of requests against an OpenAPI spec can fail, and says why."""

from dataclasses import replace

import pytest

from tests.loopback.openapi import Spec, report
from tests.loopback.server import Request

ID = {"$ref": "#/components/schemas/Id"}
TEXT = {
    "properties": {
        "content": {"maxLength": 5},
        "attachments": {"items": {"properties": {"id": ID}}},
    }
}
POST = {
    "parameters": [{"name": "wait", "in": "query", "schema": {"type": "boolean"}}],
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"anyOf": [{"type": "array"}, TEXT]}}},
    },
}
CHANNEL = {"name": "channel", "in": "path", "schema": ID}
SPEC = Spec(
    {
        "paths": {"/channels/{channel}": {"parameters": [CHANNEL], "post": POST}},
        "components": {"schemas": {"Id": {"type": "string", "pattern": "^[0-9]+$"}}},
    }
)
BODY = {"content": "Hi", "attachments": [{"id": 0}]}
GOOD = Request("POST", "/channels/8", {"wait": "1"}, "application/json", BODY)


def test_a_good_request_passes(capsys):
    assert report(SPEC, [GOOD]) == 0
    assert "1  had ids or permissions that discord.py spells" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"method": "PUT"}, "no such operation"),
        ({"path": "/channels/8/pins"}, "no such operation"),
        ({"path": "/channels/None"}, 'channel: "None" does not match'),
        ({"query": {"wait": "maybe"}}, 'wait: "maybe" is not of type "boolean"'),
        ({"query": {"hurry": "1"}}, "unknown parameter hurry"),
        ({"body": None}, "the body is missing"),
        ({"body": {"content": "Too long"}}, 'body.content: "Too long" is longer than 5'),
        ({"body": {"attachments": [{"id": -1}]}}, "body.attachments.0.id"),
        ({"content_type": "text/plain"}, "no body of type text/plain"),
    ],
)
def test_a_bad_request_is_counted_and_its_fault_named(capsys, change, told):
    assert report(SPEC, [GOOD, replace(GOOD, **change)]) == 1
    assert told in capsys.readouterr().out
