"""Puts what earlier releases stored into one form, so that nothing else has to read theirs."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op
from pydantic import TypeAdapter

from bot.engine import shuffles
from bot.engine.rules import PRESETS, Rules

revision = "0008"
down_revision = "0007"

Json = dict[str, Any]

_RULES = TypeAdapter(Rules)
_PARTS = {
    "origin": ("opened_at", "evening", "tally", "purpose", "key", "closes_at", "chosen"),
    "clock": ("touched_at", "since", "turn", "computers_took", "nudged", "timed_out", "pause"),
    "door": ("waiting", "asking", "barred", "barred_digests"),
    "end": ("proposal", "how", "by", "play_out"),
    "outbox": ("results", "notices", "notice_count"),
}
_FIELDS = {
    "guild_id": "community",
    "copy": "posting",
    "purpose_key": "key",
    "ending": "how",
    "ended_by": "by",
    "unposted": "results",
}
_WORDS = {"set_aside": "on_hold", "called_off": "no_result", "not_called_off": "no_result_refused"}


def upgrade() -> None:
    op.add_column("match_scores", sa.Column("conceded", sa.Text))
    op.add_column("match_scores", sa.Column("protected", sa.Boolean))
    op.execute("UPDATE match_scores SET attendance = 'forfeited' WHERE attendance = 'left'")
    op.execute("UPDATE match_scores SET attendance = 'left' WHERE attendance = 'gone'")
    op.execute("UPDATE matches SET purpose = 'lobby' WHERE purpose IS NULL")
    connection = op.get_bind()
    for table_id, snapshot in connection.execute(sa.text("SELECT id, snapshot FROM tables")).all():
        try:
            written = json.dumps(regrouped(json.loads(snapshot)))
        except (ValueError, LookupError, TypeError, AttributeError, ZeroDivisionError):
            continue  # It could not be read before either. The bot frees its channel.
        change = sa.text("UPDATE tables SET snapshot = :written WHERE id = :id")
        connection.execute(change, {"written": written, "id": table_id})
    _name_default_sets(connection)


def regrouped(old: Json) -> Json:
    """Return a table's snapshot in today's form."""
    table = {_FIELDS.get(name, name): value for name, value in old.items()}
    table.setdefault("opened_at", table["touched_at"])
    table.setdefault("since", 0)
    for holder, name in (
        (table, "how"),
        (table.get("pause"), "by"),
        (table.get("proposal"), "ending"),
        *((notice, "news") for notice in table.get("notices", ())),
    ):
        if holder and holder.get(name) in _WORDS:
            holder[name] = _WORDS[holder[name]]
    for seat in table["seats"]:
        seat.pop("other_turns", None)
        seat["moved"] = bool(seat.get("user_id") and seat.get("moves"))
    if chosen := table.get("chosen"):
        chosen["host_seat"] = chosen.pop("seat", (chosen["dealer"] + 1) % chosen["seats"])
        chosen.setdefault("sharer", chosen["host_seat"])
    # A match with a hint was once promised not to count, as a shared deal does not.
    if table.pop("hinted", False) or chosen:
        table["purpose"] = "practice" if table.get("purpose") == "quick" else "shared_deal"
    if table.get("match") and "position" in table["match"]["deal"]:
        table["match"]["deal"] = _as_record(table["match"]["deal"])
    for part, names in _PARTS.items():
        table[part] = {name: table.pop(name) for name in names if name in table}
    table["origin"]["has_bot_user"] = not table.pop("by_tokens", False)
    return table


def _as_record(deal: Json) -> Json:
    """The cards dealt follow from the deal's code, and the position from them and the moves."""
    position = deal["position"]
    rules, dealer = position["rules"], position["dealer"]
    read = _RULES.validate_json(json.dumps(rules))
    hands, stock = shuffles.dealt(deal["code"], read, len(position["hands"]), dealer)
    record = {"rules": rules, "dealer": dealer, "hands": hands, "stock": stock, "reshuffles": []}
    return {"code": deal["code"], "record": record | {"moves": deal.get("moves", [])}}


def _name_default_sets(connection: sa.Connection) -> None:
    """A server's default was once a copy of a saved set's rules, without the set's name."""
    pairs = "SELECT guild_id, setup, name, rules FROM servers JOIN rule_sets USING (guild_id)"
    query = sa.text(f"{pairs} WHERE setup IS NOT NULL ORDER BY folded_name DESC")
    for community, written, name, rules in connection.execute(query).all():
        try:
            setup = json.loads(written)
            default = _RULES.validate_json(json.dumps(setup["rules"]))
            copied = default == _RULES.validate_json(rules) and default not in PRESETS.values()
        except (ValueError, LookupError, TypeError):
            continue
        if copied and not setup.get("rule_set"):
            change = sa.text("UPDATE servers SET setup = :setup WHERE guild_id = :id")
            named = json.dumps(setup | {"rule_set": name})
            connection.execute(change, {"setup": named, "id": community})
