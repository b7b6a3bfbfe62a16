"""The order of play. Seats count from 0, and a direction is 1 or -1."""


def seat_after(seat: int, seats: int, direction: int = 1, steps: int = 1) -> int:
    return (seat + steps * direction) % seats


def others_after(seat: int, seats: int, direction: int = 1) -> tuple[int, ...]:
    """Return every other seat, the next one first."""
    return tuple(seat_after(seat, seats, direction, steps) for steps in range(1, seats))
