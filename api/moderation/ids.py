import secrets
import time


def new_id(prefix: str) -> str:
    """Ids sort by age, which keeps indexes compact and breaks ties in lists; 64 bits are random."""
    return f"{prefix}_{time.time_ns() // 1000:014x}{secrets.token_hex(8)}"
