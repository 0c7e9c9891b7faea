"""One parse of an article, which every signal and fact check reads."""
