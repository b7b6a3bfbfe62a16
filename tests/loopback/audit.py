"""Checks what players saw and tapped against what the database holds once their matches end."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from sqlalchemy import func, select

from bot.engine.events import HandsMoved
from bot.engine.legality import Offer, offer
from bot.engine.records import read_record
from bot.engine.replay import replay
from storage import schema
from storage.connections.address import Address
from tests.loopback.channels import NONCE_LIFE
from tests.loopback.players import QuickGames

_PRIVATE_WORDS = ("**Your hand**", "**Your turn", "You drew", "Which suit do you", "Whose hand do")


async def rows(database_url, query):
    """Read the database as an outsider, taking none of the bot's locks."""
    engine = Address.parse(database_url).engine(1)
    try:
        async with engine.connect() as connection:
            return (await connection.execute(query)).all()
    finally:
        await engine.dispose()


@dataclass
class Books:
    """Everything stored about finished matches."""

    matches: dict  # By table.
    users: dict  # By table and seat.
    replays: dict  # By table and deal, as are the next two.
    records: dict
    moves: dict
    standings: dict  # Matches and deals, by user.

    @classmethod
    async def read(cls, url):
        records = {
            (it.table_id, it.number): read_record(it.record)
            for it in await rows(url, select(schema.deals))
        }
        moves = defaultdict(list)
        for move in await rows(url, select(schema.moves).order_by(schema.moves.c.number)):
            moves[move.table_id, move.deal].append(move)
        # Every period's row counts a match once, so the greatest is the one for all time.
        sums = schema.standings.c
        totals = select(sums.user_id, func.max(sums.matches), func.max(sums.deals))
        scores = await rows(url, select(schema.match_scores))
        return cls(
            matches={it.table_id: it for it in await rows(url, select(schema.matches))},
            users={(it.table_id, it.seat): it.user_id for it in scores},
            replays={key: replay(record) for key, record in records.items()},
            records=records,
            moves=moves,
            standings={it[0]: it[1:] for it in await rows(url, totals.group_by(sums.user_id))},
        )

    def made_by_people(self, table_id, deal):
        """Return what each tap made, by seat and by how many of its moves and swaps came before."""
        played = self.replays[table_id, deal]
        made, counts = {}, Counter()
        for move in self.moves[table_id, deal]:
            if move.notation.startswith("catch"):
                continue  # It leaves every hand's buttons as they were.
            before = played.positions[move.number]
            forced = offer(before) in (Offer(can_pass=True), Offer(can_draw=True))
            together = (forced and move.mover == "person") or move.mover == "clock"
            if not (before.drawn and together):  # Or it was committed with the draw before it.
                if move.mover == "person":
                    made[move.seat, counts[move.seat]] = move.notation.removesuffix("!")
                counts[move.seat] += 1
            for event in played.events[move.number + 1]:
                counts.update(event.receivers if isinstance(event, HandsMoved) else ())
        return made


async def audit(database_url, parties):
    """Return a sentence for each thing that is wrong."""
    books = await Books.read(database_url)
    found = []
    if Counter(match for it in parties for match in it.matches) != Counter([*books.matches]):
        return ["The stored matches are not those whose results were seen."]
    for party in parties:
        found += [*_results(books, party), *_moves(books, party), *_secrets(books, party)]
    return found + await _achievements(database_url)


async def _achievements(url):
    """Progress towards a hundred wins must have counted each win once."""
    seats, made = schema.match_scores.c, schema.achievements.c
    wins = select(seats.guild_id, seats.user_id).where(seats.won, seats.user_id.is_not(None))
    wins = wins.join(schema.matches, schema.SCORES_OF_MATCH).where(schema.matches.c.counts)
    expected = {who: min(n, 100) for who, n in Counter(map(tuple, await rows(url, wins))).items()}
    progress = select(made.guild_id, made.user_id, made.progress).filter_by(key="wins_100")
    counted = {(guild, user): n for guild, user, n in await rows(url, progress)}
    return [] if counted == expected else [f"Achievements count {counted} of {expected} wins."]


def results_posted(party):
    """Return when the result of each deal and match was posted, by its button."""
    posted = defaultdict(list)
    for message in party.channel.messages.values():
        if result := message.button("Details") or message.button("Rematch"):
            posted[result].append(message.posted_at)
    return posted


def _results(books, party):
    deals = sum(books.matches[match].deals for match in party.matches)
    posted = results_posted(party)
    if not isinstance(party, QuickGames) and len(posted) != len(party.matches) + deals:
        yield f"{len(posted)} results are posted for {len(party.matches)} matches of {deals} deals."
    for result, times in posted.items():
        # A bot that dies as it posts must post again, and only the nonce can make that one message.
        soon = any(later - earlier < NONCE_LIFE for earlier, later in pairwise(times))
        if soon and party.channel.has_bot and not isinstance(party, QuickGames):  # No nonces there.
            yield f"The result with {result} is posted twice."
    for player in party.players:
        counted = books.standings.get(player.user.id)
        if counted != (len(party.matches), deals):
            yield f"{counted} is on the board for {len(party.matches)} matches of {deals} deals."
    for match in party.matches:
        if books.matches[match].ended_early:
            yield f"Match {match} ended early."


def _moves(books, party):
    tried, acknowledged = defaultdict(set), defaultdict(list)
    for it in party.attempts:
        tried[it.table_id, it.deal, it.seat, it.count].add(it.notation)
        if it.acknowledged:
            acknowledged[it.table_id, it.deal, it.seat, it.count].append(it.notation)
    made = {}
    for match in party.matches:
        for deal in range(1, books.matches[match].deals + 1):
            played = books.replays[match, deal]
            stored = tuple(move.notation for move in books.moves[match, deal])
            whole = not played.refused and played.positions[-1].outcome
            if not whole or stored != books.records[match, deal].moves:
                yield f"Deal {deal} of {match} does not replay from its stored moves."
                return
            made |= {(match, deal, *at): it for at, it in books.made_by_people(match, deal).items()}
    for at, notations in acknowledged.items():
        if notations != [made.get(at)]:
            yield f"At {at}, players saw {notations} made, and {made.get(at)} is stored."
    for at, notation in made.items():
        if notation not in tried[at]:
            yield f"At {at}, {notation} is stored, which nobody tapped."


def _secrets(books, party):
    held = defaultdict(set)
    for (match, deal), played in books.replays.items():
        if match in party.matches:
            for position in played.positions:
                for seat, hand in enumerate(position.hands):
                    held[match, deal, seat].update(hand)
    for viewer, custom_id in party.hands_shown:
        action, *arguments = custom_id.split(":")
        match, seat, deal = map(int, arguments[:3])
        cards = set(arguments[4].split(",")) if action == "card" else set()
        own = viewer is not None and books.users[match, seat] == viewer.id
        if not (own and cards <= held[match, deal, seat]):
            yield f"{viewer.name if viewer else 'Everyone'} was shown {custom_id}."
    for message in party.channel.seen_by(None):
        if any(words in message.text for words in _PRIVATE_WORDS):
            yield f"Everyone was shown {message.text!r}."
