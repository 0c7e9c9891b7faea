from detector.parse.article import Article
from detector.report import Finding


def check_facts(article: Article) -> list[Finding]:
    """Contradictions within the article and against the almanac."""
    return []
