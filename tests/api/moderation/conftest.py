from tests.api.moderation.support import database, store

__all__ = ["database", "store"]
