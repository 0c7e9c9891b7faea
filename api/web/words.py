"""What the pages call things. Wording shared with the terminal is in `api.phrasing`."""

UNSCORED_ADVICE = {
    "too_short": "Any verdict on so few words would be a guess. Check the whole article, if there is more.",
    "unsupported_language": "A translation would not help: it is the translator's wording that gets judged.",
    "not_prose": "It looks like symbols, numbers, code or a few words repeated.",
}
# A signal's name, and the two ends of its scale.
SIGNALS = {
    "sourcing": ("Sourcing", "Thin", "Dense"),
    "quotes": ("Quotes", "None, generic", "Specific"),
    "structure": ("Structure", "Prose", "Lists"),
    "anchors": ("Factual anchors", "Few", "Many"),
    "style": ("Style", "Human-like", "Machine-like"),
    "wording": ("Wording", "Human-like", "Machine-like"),
}
SEVERITIES = {"contradiction": "Contradiction", "warning": "Warning", "info": "Note"}
PASSAGES = {"ai": "Machine-like", "uncertain": "Uncertain", "human": "No sign of AI"}
LABELS = {"human": "A person", "machine": "AI", "mixed": "Both", "disclosed": "Disclosed AI use"}
STATUSES = {
    "pending": "Pending",
    "escalated": "Escalated",
    "passed": "Passed",
    "approved": "Approved",
    "rejected": "Rejected",
}
HELD_FOR = {
    "ai": "likely AI",
    "mixed": "partly AI",
    "uncertain": "an uncertain verdict",
    "human": "review of every article",
    "too_short": "being too short to score",
    "unsupported_language": "not being in English",
    "not_prose": "not being prose",
    "contradiction": "a contradiction",
    "revised": "a change after it was held or decided",
}
ORDERS = {"risk": "Riskiest first", "oldest": "Oldest first", "newest": "Newest first"}
ERROR_HEADINGS = {
    403: "Not allowed",
    404: "Not found",
    405: "Not found",
    409: "Someone got there first",
    413: "Too large",
    429: "Too many requests",
    500: "Something went wrong",
    503: "Unavailable for the moment",
}
