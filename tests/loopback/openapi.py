"""Checks requests against an OpenAPI spec."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from jsonschema_rs import Draft202012Validator, ValidationError

from tests.loopback.server import Request


class Spec:
    """An OpenAPI 3.1 document, whose schemas are plain JSON Schema."""

    def __init__(self, document: dict) -> None:
        self._paths = document["paths"]
        self._components = {"components": document.get("components", {})}
        self._validators: dict[int, Draft202012Validator] = {}  # By the id of their schema.
        # Fixed words go first: `/messages/@original` is not `/messages/{message_id}`.
        self._patterns = {
            path: re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path))
            for path in sorted(self._paths, key=lambda it: it.count("{"))
        }

    def path_of(self, request: Request) -> str | None:
        fitting = (path for path, it in self._patterns.items() if it.fullmatch(request.path))
        return next(fitting, None)

    def faults(self, request: Request) -> Iterator[str]:
        path = self.path_of(request)
        operation = self._paths.get(path, {}).get(request.method.lower())
        if operation is None:
            yield "the spec has no such operation"
            return
        declared = [*self._paths[path].get("parameters", ()), *operation.get("parameters", ())]
        schemas = {it["name"]: it["schema"] for it in declared}
        given = self._patterns[path].fullmatch(request.path).groupdict() | request.query
        for name, text in given.items():
            if name not in schemas:
                yield f"unknown parameter {name}"
            else:
                yield from self._check(name, _read(text, schemas[name]), schemas[name])
        body = operation.get("requestBody", {})
        if request.body is None:
            if body.get("required"):
                yield "the body is missing"
        elif content := body.get("content", {}).get(request.content_type):
            yield from self._check("body", request.body, content["schema"])
        else:
            yield f"no body of type {request.content_type} is taken"

    def _check(self, name: str, value: object, schema: dict) -> Iterator[str]:
        if id(schema) not in self._validators:
            self._validators[id(schema)] = Draft202012Validator(schema | self._components)
        for error in map(_cause, self._validators[id(schema)].iter_errors(value)):
            yield f"{'.'.join(map(str, [name, *error.instance_path]))}: {error.message[-200:]}"


def _cause(error: ValidationError) -> ValidationError:
    """Where a value fits none of several schemas, the deepest error is the likeliest cause."""
    causes = (_cause(it) for branch in getattr(error.kind, "context", ()) for it in branch)
    return max(causes, key=lambda it: len(it.instance_path), default=error)


def _read(text: str, schema: dict) -> object:
    """A URL holds only text. Discord's reference allows these spellings of a boolean."""
    if schema.get("type") == "boolean":
        return {"true": True, "1": True, "false": False, "0": False}.get(text.lower(), text)
    return int(text) if schema.get("type") == "integer" and text.isdecimal() else text


def _respelt(request: Request) -> Request:
    """discord.py itself writes three kinds of id as numbers, where the spec wants text.

    It writes a role's permissions as text, as Discord's reference does. The spec wants a number.
    """
    body = deepcopy(request.body)
    if isinstance(body, dict):
        if "recipient_id" in body:
            body["recipient_id"] = str(body["recipient_id"])
        if request.path.endswith("/roles"):
            body["permissions"] = _read(body["permissions"], {"type": "integer"})
        message = body.get("data") or body
        for attachment in message.get("attachments", ()):
            attachment["id"] = str(attachment["id"])
        if users := message.get("allowed_mentions", {}).get("users"):
            users[:] = map(str, users)
    return replace(request, body=body)


def report(spec: Spec, requests: list[Request]) -> int:
    """Print the requests by kind, then what is wrong with them, and return how many are invalid."""
    kinds, faults, invalid, respelt = Counter[str](), Counter[str](), 0, 0
    for sent in requests:
        request = _respelt(sent)
        respelt += request != sent
        kind = f"{request.method} {spec.path_of(request) or request.path}"
        if kind.endswith("/callback"):
            kind += f", type {request.body['type']}"
        if request.content_type == "multipart/form-data":
            kind += ", with files"
        found = [f"{kind}: {fault}" for fault in spec.faults(request)]
        kinds[kind] += 1
        faults.update(found)
        invalid += bool(found)
    for line, count in [*sorted(kinds.items()), *faults.most_common(30)]:
        print(f"{count:>8,}  {line}")
    print(f"{respelt:>8,}  had ids or permissions that discord.py spells its own way")
    print(f"{len(requests):,} requests of {len(kinds)} kinds; {invalid:,} invalid")
    return invalid
