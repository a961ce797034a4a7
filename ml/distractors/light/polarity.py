"""Wrong options made by turning a statement round."""

import re

from ml.text.options import is_negated

_PAIRS = """more/less most/least many/few always/rarely often/rarely before/after early/late earlier/later first/last
    good/bad big/small bigger/smaller large/small larger/smaller high/low higher/lower
    long/short longer/shorter old/young older/younger fast/slow faster/slower quickly/slowly easy/difficult
    easier/harder cheap/expensive hot/cold warm/cool warmer/colder wet/dry heavy/light heavier/lighter strong/weak
    stronger/weaker rich/poor safe/dangerous happy/sad healthy/unhealthy popular/unpopular common/rare full/empty
    possible/impossible legal/illegal useful/useless positive/negative public/private inside/outside above/below
    increase/decrease increases/decreases increased/decreased increasing/decreasing rise/fall rising/falling
    win/lose won/lost gain/lose gained/lost buy/sell bought/sold start/stop started/stopped
    love/hate loved/hated liked/disliked accept/refuse accepted/refused agree/disagree agreed/disagreed
    remember/forget remembered/forgot support/oppose allow/ban allowed/banned save/waste
    saves/wastes success/failure succeeded/failed protect/harm encourage/discourage"""
_BOTH_WAYS = [way for pair in _PAIRS.split() for way in (pair.split("/"), pair.split("/")[::-1])]
# These have other meanings or other opposites too often to be swapped.
_ONE_WAY = {
    "last",
    "light",
    "fall",
    "cool",
    "least",
    "most",
    "old",
    "first",
    "lose",
    "lost",
    "rarely",
    "before",
    "after",
    "later",
    "good",
    "big",
    "love",
    "hate",
    "full",
    "empty",
    "small",
}
_OPPOSITE = {word: opposite for word, opposite in reversed(_BOTH_WAYS) if word not in _ONE_WAY}
_AUXILIARY = re.compile(
    r"^(?:[\w'’]+ ){1,4}?(is|are|was|were|can|could|will|would|should)\b(?! (?:\w+ )?(?:all|only|no|now|still|also)\b)"
)
_LESS_OF_MANY = re.compile(r"\b[Ll]ess(?= (?:people|children|men|women|\w+[^su]s)\b)")
_NEGATED = re.compile(r"\b(is|are|was|were|could|would|should|had|has|have)(?: not|n['’]t)\b|\bcan(?:not|['’]t)\b")


def turned_round(text: str) -> list[str]:
    """The text with one word swapped for its opposite, or else with "not" put in or taken out."""
    swapped = [
        _with_article(text[: match.start()], _like(match[0], _OPPOSITE[match[0].lower()]) + text[match.end() :])
        for match in re.finditer(r"^[A-Z][a-z]+\b(?! [A-Z])|(?<![\w-])[a-z]+(?![\w-])", text)
        if match[0].lower() in _OPPOSITE and not _is_fixed(text, match)
    ]
    if swapped:
        return [_LESS_OF_MANY.sub(lambda match: _like(match[0], "fewer"), each) for each in swapped]
    if is_negated(text):
        plain = _NEGATED.sub(lambda match: match[1] or "can", text, count=1)
        return [plain] if plain != text and not re.search(r"\b(?:any\w*|ever|yet|either)\b", text) else []
    negated = _AUXILIARY.sub(lambda match: match[0] + ("not" if match[1] == "can" else " not"), text, count=1)
    return [negated] if negated != text else []


def _is_fixed(text: str, match: re.Match[str]) -> bool:
    """Phrases such as "high school" and "look after" have no opposite."""
    around = f"{''.join(text[: match.start()].split()[-1:])} {match[0]} {''.join(text[match.end() :].split()[:1])}"
    fixed = r"high school|look\w* after|named after|as long|no longer|any ?more|good at|how many|in love"
    fixed += r"|full of|^(?:a|no|and|or) (?:few|more|less|older|younger)|(?:bigger|larger|smaller) than"
    return bool(re.search(fixed, around, re.IGNORECASE))


def _like(model: str, word: str) -> str:
    return word.capitalize() if model[0].isupper() else word


def _with_article(before: str, rest: str) -> str:
    return re.sub(r"\b([Aa])n? $", r"\1n " if re.match("[aeio]|un", rest) else r"\1 ", before) + rest
