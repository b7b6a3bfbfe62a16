"""What the computers are called, in the order in which they sit down."""

COMPUTER_NAMES = (
    "Maple", "Birch", "Cedar", "Hazel", "Juniper", "Rowan", "Aspen", "Willow",
    "Alder", "Laurel", "Olive", "Linden", "Poplar", "Spruce", "Walnut", "Larch",
)  # fmt: skip
