from tests.cogs.conftest import under_way

__all__ = ["under_way"]
