"""Why the bot cannot hand out a role, and what would mend that."""

from enum import Enum

from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words


class RoleFault(Enum):
    GONE = gettext_noop("That role has been deleted.")
    HAS_PERMISSIONS = gettext_noop(
        "That role has permissions, in the server or in a channel, and anyone can "
        "become champion. Choose a role that has none."
    )
    UNPROVEN = gettext_noop(
        "Some channels are hidden from me, so I cannot tell whether that role opens one of them."
    )
    MAY_NOT_MANAGE = gettext_noop("I need **Manage Roles** in this server.")
    TOO_HIGH = gettext_noop("I can only give a role that is below my own highest role.")
    REFUSED = gettext_noop("Discord refused the change. Try again in a moment.")


def explain(w: Words, fault: RoleFault) -> str:
    return w.say(fault.value)
