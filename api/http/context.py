"""How a view reaches the parts that the app was built with."""

from dataclasses import dataclass

from flask import current_app

from api.http.breaker import Breaker
from api.http.keyring import Keyring
from api.http.rate_limits import RateLimiter
from api.http.settings import Settings
from api.moderation import Store
from detector import Detector

EXTENSION = "copydesk"


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    detector: Detector
    store: Store
    keyring: Keyring
    rate_limiter: RateLimiter
    probe: Breaker


def services() -> Services:
    found: Services = current_app.extensions[EXTENSION]
    return found


def current_detector() -> Detector:
    return services().detector


def current_store() -> Store:
    return services().store


def effective_fpr(requested: float | None = None) -> float | None:
    """A request's own rate, or else the one that the server was started with."""
    return services().settings.fpr if requested is None else requested
