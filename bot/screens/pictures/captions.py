"""What a picture calls each player, and the line beside it that explains any marker."""

from collections.abc import Sequence

from bot.screens.kit.words import Named, Words
from bot.screens.pictures.labels import can_write, markers


class Captions:
    """For the players in one picture. The picture and its text must each give the same players."""

    def __init__(self, w: Words, pictured: Sequence[Named]) -> None:
        self._w = w
        # `w` may cut names short to fit the text, which must not change who has which marker.
        self._whole = Words(w.language).among(pictured)
        self._pictured = {self._whole.label(who): who for who in pictured}
        self._markers = markers(self._pictured)

    def of(self, who: Named) -> str:
        name = self._w.label(who)
        if marker := self._markers.get(self._whole.label(who)):
            return f"{marker} {name}" if can_write(name) else marker
        return name

    def key(self) -> str | None:
        """Return "In the picture: [A] שרה", in small print, if anybody has a marker."""
        w = self._w
        marked = [f"{it} {w.name(self._pictured[name])}" for name, it in self._markers.items()]
        return "-# " + w.say("In the picture: {names}", names=w.commas(marked)) if marked else None
