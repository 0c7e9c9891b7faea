"""Word lists for comparing two accounts of a story."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUNCTION_WORDS = _words(
    """a about above according across after again against ago all almost along already also although am amid
    among an and another any are around as at be because been before being between both but by can could did do
    does doing dr during each either even ever every few for from further had has have having he he'd he'll her
    here hers herself him himself his how however i i'd i'll i'm i've if in into is it its itself just least
    less let many may me might more most mr mrs ms much must my near nearly neither no nor not now of on once
    only onto or other our over own per roughly said same say saying says she she'd she'll should since so some
    still such than that the their them themselves then there these they they'd they'll they're they've this
    those though through to told too toward towards under until upon us very via was we we'd we'll we're we've
    were what when where whether which while who whom whose why will with within without would yet you you'd
    you'll you're you've your"""
)

# Words that reports of one event use for one another, and irregular forms that stemming misses.
SYNONYMS = (
    "injured injury hurt wounded",
    "killed dead death died dying fatality perished slain",
    "people person",
    "children child kids youngsters",
    "men man",
    "women woman",
    "workers employees staff",
    "jobs positions roles",
    "students pupils",
    "homes houses dwellings households",
    "crowd audience spectators fans attendees onlookers",
    "protesters demonstrators marchers protestors",
    "troops soldiers",
    "fire blaze inferno",
    "explosion blast exploded",
    "earthquake quake tremor",
    "crash collision collided",
    "arrested detained apprehended",
    "evacuated displaced",
    "rescued saved",
    "destroyed wrecked razed demolished gutted",
    "stole steal stolen theft thieves thief",
    "threw throw thrown hurled tossed flung lobbed",
    "stormed rushed invaded invasion burst barged",
    "interrupted hijacked disrupted",
    "grabbed snatched seized",
    "microphone mic",
    "slapped smacked",
    "punched struck hit",
    "collapsed fainted",
    "fell fall fallen dropped",
    "rose rise risen climbed increased grew grown",
    "won win winner victory",
    "lost lose loss",
    "beat beaten defeated",
    "bought buy purchased acquired acquisition takeover",
    "sold sell sale",
    "paid pay payment",
    "spent spend",
    "cut axed slashed eliminated layoffs shed",
    "resigned quit",
    "sacked dismissed ousted",
    "founded established",
    "began begin begun started",
    "closed shut closure",
    "built build constructed",
    "married wedding wed",
    "jailed sentenced imprisoned",
    "fined penalty",
    "donated donation",
    "gave give given",
    "took take taken",
    "spoke speak spoken",
    "wrote write written",
    "sang sing sung",
    "sank sink sunk capsized",
    "broke break broken",
    "ran run",
    "met meet",
    "held hold",
    "left leave",
    "shot shoot",
    "fought fight brawl scuffle",
    "found find discovered",
    "company firm",
    "factory plant",
    "film movie",
    "award prize trophy",
    "percent pct",
)
