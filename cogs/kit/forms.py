"""Reads what was entered in a form, as untrusted input."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from bot.delivery.calls.reply import Reply
from cogs.kit.base import Declined

Entries = TypeVar("Entries", bound=BaseModel)


class _Input(BaseModel):
    custom_id: str
    value: str | None = None
    values: list[str] = []


class _Field(BaseModel):
    component: _Input


class _Submission(BaseModel):
    components: list[_Field]


def read_form(reply: Reply, model: type[Entries]) -> Entries:
    """Fill a model by `custom_id`: with text from a text input, and a list from a select."""
    try:
        inputs = [
            it.component for it in _Submission.model_validate(reply.interaction.data).components
        ]
        return model.model_validate(
            {it.custom_id: it.values if it.value is None else it.value for it in inputs}
        )
    except ValidationError:
        raise Declined(reply.w.say("I could not read that form. Please open it again.")) from None
