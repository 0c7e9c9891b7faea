"""The first layer of the parse: text cut into blocks, sentences and tokens."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import compress

from detector.parse.blocks import Block, find_blocks
from detector.parse.sentences import Sentence, find_sentences
from detector.parse.tokens import Tokens, tokenize


@dataclass
class Prose:
    """All offsets count code points of `text`, which is already folded."""

    text: str
    blocks: list[Block]
    sentences: list[Sentence]
    sentence_starts: list[int]
    tokens: Tokens
    words: list[str]
    """The lower-case tokens that are words or numbers."""
    sentence_tokens: list[range]
    """For each sentence, the indexes of its tokens."""

    def sentence_index(self, offset: int) -> int:
        """The last sentence that starts at or before `offset`."""
        return max(bisect_right(self.sentence_starts, offset) - 1, 0)


def parse_prose(text: str) -> Prose:
    blocks = find_blocks(text)
    sentences = find_sentences(text, blocks)
    tokens = tokenize(text)
    words = list(compress(tokens.lower, map(str.isalnum, tokens.initials)))
    starts = tokens.starts
    ranges = [range(bisect_left(starts, each.start), bisect_left(starts, each.end)) for each in sentences]
    return Prose(text, blocks, sentences, [each.start for each in sentences], tokens, words, ranges)
