"""The pages for editors and moderators."""

from api.web.routes import blueprint

__all__ = ["blueprint"]
