"""Two made-up populations, told apart by phrasing. Both are generated here, whatever their label."""

import json
from random import Random

from training.corpus import Labelled

SUBJECTS = "the council|a driver|the bakery|her brother|our school|the union|one farmer|the museum".split("|")
OBJECTS = "the bridge|a new roof|the old van|their wages|the river path|a small shop|the budget".split("|")
VERBS = {
    "human": "paid for|argued about|looked at|gave up on|asked about|went back to".split("|"),
    "machine": "continues to shape|has reimagined|is navigating|seeks to elevate|has embraced".split("|"),
}
TAILS = {
    "human": "on a wet morning|but not for long|after two hours|and then went home|with some help".split("|"),
    "machine": "with renewed purpose|in an evolving world|while building trust|for all involved".split("|"),
}


def made_up_text(label, random, sentences=18):
    def sentence():
        voice = label if random.random() < 0.85 else random.choice(list(VERBS))
        parts = (SUBJECTS, VERBS[voice], OBJECTS, TAILS[voice])
        return " ".join(map(random.choice, parts)).capitalize() + "."

    return "\n\n".join(" ".join(sentence() for _ in range(3)) for _ in range(sentences // 3))


def made_up_articles(each=40, seed=0):
    random = Random(seed)
    texts = [(made_up_text(label, random), label) for label in VERBS for _ in range(each)]
    return [Labelled(text, label, group=text) for text, label in texts]


def write_jsonl(path, articles):
    path.write_text("".join(json.dumps({"text": a.text, "label": a.label}) + "\n" for a in articles))
    return path
