"""Limits and defaults of the public contract."""

MAX_ARTICLE_CHARS = 500_000
MAX_UPLOAD_BYTES = 10 * 1024 * 1024
MAX_BATCH_ITEMS = 256

DEFAULT_FPR = 0.002
