from detector.library.store import Library
from detector.parse.article import Article
from detector.report import Finding, LibraryStatus


def check_against_library(article: Article, library: Library) -> tuple[LibraryStatus, list[Finding]]:
    return "no_coverage", []
