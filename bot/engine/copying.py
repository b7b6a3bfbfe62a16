"""A quicker `dataclasses.replace`, for the large objects that every move copies.

It skips `__init__`, so the class can have no slots and no `__post_init__`. Only mypy checks the
names of the fields, by taking it for the original.
"""

from typing import TYPE_CHECKING

__all__ = ["copy_with"]

if TYPE_CHECKING:
    from dataclasses import replace as copy_with
else:

    def copy_with(original: object, /, **changes: object) -> object:
        copy = object.__new__(type(original))
        object.__setattr__(copy, "__dict__", {**original.__dict__, **changes})
        return copy
