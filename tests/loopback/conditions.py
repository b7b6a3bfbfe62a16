"""What the loopback Discord can be asked to put in a bot's way: delay, rate limits and faults."""

import random
import time
from collections import deque
from dataclasses import dataclass, field

CHANNEL_LIMIT = 5, 5.0  # Calls, in so many seconds. Posts, edits and deletions all count.
GLOBAL_LIMIT = 50  # In any one second. Interactions and their tokens are exempt.
WEBHOOK_LIMIT = 5, 2.0  # For each token. Discord publishes neither this nor a channel's.
_NO_LIMIT = 10_000, 1.0

# A failure may come after the call took effect, and the bot cannot tell. A 429 never does.
FAULTS = (
    *((fault, after) for fault in (500, 503, "reset") for after in (False, True)),
    *2 * [(429, False)],
)


class TooFast(Exception):
    def __init__(self, retry_after, scope, headers=(), code=0):
        super().__init__(scope)
        self.body = {
            "code": code,
            "message": "You are being rate limited.",
            "retry_after": round(retry_after + 0.001, 3),
            "global": scope == "global",
        }
        self.headers = dict(headers, **{"X-RateLimit-Scope": scope})
        self.headers["Retry-After"] = str(int(retry_after) + 1)
        if scope == "global":
            self.headers["X-RateLimit-Global"] = "true"


@dataclass
class Conditions:
    """All off by default. Any can be changed while the server runs."""

    latency: float = 0  # Seconds added to every REST call: half on the way in, half out.
    jitter: float = 0  # Up to so much more on each way, so that calls overtake one another.
    channel_limit: bool = False
    global_limit: bool = False
    webhook_limit: bool = False
    failing: float = 0  # The share of REST calls that meet one of `FAULTS`.
    # Calls that always get this `TooFast`, by their name in `Rest` and their channel's id or token.
    limited: dict = field(default_factory=dict)
    # Limits of their own, keyed likewise: so many calls in so many seconds. Threads have one.
    quotas: dict = field(default_factory=dict)
    stalled: set = field(default_factory=set)  # Keyed likewise. The next such call is not answered.
    chance: random.Random = field(default_factory=lambda: random.Random(8))
    _windows: dict = field(default_factory=dict)
    _latest: deque = field(default_factory=lambda: deque(maxlen=GLOBAL_LIMIT))

    def one_way(self):
        return self.latency / 2 + (self.jitter and self.chance.uniform(0, self.jitter))

    def fault(self):
        """Return a call's fault, or None, and whether the call takes effect first."""
        unlucky = self.failing and self.chance.random() < self.failing
        return self.chance.choice(FAULTS) if unlucky else (None, False)

    def count(self, channel_id):
        """Count a call made with the bot's token, and return its headers. Raises `TooFast`."""
        now = time.monotonic()
        if self.global_limit:
            if len(self._latest) == GLOBAL_LIMIT and now - self._latest[0] < 1:
                raise TooFast(self._latest[0] + 1 - now, "global")
            self._latest.append(now)
        limit = CHANNEL_LIMIT if self.channel_limit and channel_id else _NO_LIMIT
        return self._count_in("channel" if channel_id else "other", channel_id, *limit)

    def count_quota(self, route):
        return self._count_in(route[0], route, *self.quotas[route])

    def count_by_token(self, token):
        return self._count_in("webhook", token, *WEBHOOK_LIMIT) if self.webhook_limit else {}

    def _count_in(self, bucket, key, limit, seconds):
        now = time.monotonic()
        used, ends = self._windows.get(key, (0, 0))
        if now >= ends:
            used, ends = 0, now + seconds
        self._windows[key] = used + 1, ends
        headers = {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(limit - used - 1, 0)),
            "X-RateLimit-Reset": f"{time.time() + ends - now:.3f}",
            "X-RateLimit-Reset-After": f"{ends - now + 0.001:.3f}",
        }
        if used >= limit:
            raise TooFast(ends - now, "user", headers)
        return headers
