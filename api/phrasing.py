"""A report in plain words, the same in the terminal, the batch report and the web pages."""

from detector.model.thresholds import UNCERTAIN_FACTOR

VERDICTS = {
    "ai": "Likely written by AI",
    "mixed": "Parts are likely written by AI",
    "uncertain": "Uncertain: some signs of AI, too few to say",
    "human": "No sign of AI writing",
    "unscored": "Not scored",
}
SHORT_VERDICTS = {
    "ai": "Likely AI",
    "mixed": "Partly AI",
    "uncertain": "Uncertain",
    "human": "No sign of AI",
    "unscored": "Not scored",
}
UNSCORED = {
    "too_short": "The text is too short to judge.",
    "unsupported_language": "The text is not in English, the only language that Copydesk can judge.",
    "not_prose": "The text is not prose.",
}
LIBRARY = {
    "not_configured": "Not checked against other reporting: no library of trusted articles was given.",
    "no_coverage": "Not checked against other reporting: the library has no coverage of this story.",
    "checked": "Checked against the library's coverage of this story.",
}
# Other kinds of finding read well enough as they are spelled.
_KIND_NAMES = {
    "library_conflict": "Reported otherwise",
    "library_possible_conflict": "Perhaps reported otherwise",
    "library_speaker": "Another speaker",
    "library_developing": "Developing story",
    "library_disagreement": "Sources disagree",
    "library_confirmed": "Also reported",
    "library_quote_confirmed": "Quote also reported",
    "library_quote_not_found": "Quote not found",
    "machine_passage": "Machine-like passage",
}
# A smaller contribution moves the odds by about 5% or less.
_LEAST_LEAN = 0.05


def how_often_wrong(verdict: str, fpr: float) -> str:
    """`fpr` is a share of human articles, never the chance that one verdict is wrong."""
    if verdict == "human":
        return "That is no proof of a human author: edited machine text can pass."
    if verdict == "uncertain":
        share = _share_of_human_articles(fpr * UNCERTAIN_FACTOR)
        return f"This is no accusation: about {share} score this high or higher."
    share = _share_of_human_articles(fpr)
    return f"This is evidence, not proof: about {share} are wrongly called AI, in whole or in part."


def _share_of_human_articles(rate: float) -> str:
    share = f"{min(rate, 1):.0%} of" if rate > 0.1 else f"1 in {1 / rate:,.0f}"
    return f"{share} articles written by people"


def chance(probability: float) -> str:
    return "over 99%" if probability > 0.99 else "under 1%" if probability < 0.01 else f"{probability:.0%}"


def leaning(contribution: float) -> str:
    """The side that a signal takes: "AI", "human", or "" for neither."""
    return "AI" if contribution >= _LEAST_LEAN else "human" if contribution <= -_LEAST_LEAN else ""


def kind_name(kind: str) -> str:
    return _KIND_NAMES.get(kind) or kind.replace("_", " ").capitalize()
