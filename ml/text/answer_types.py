"""Whether a key is the sort of answer that its question word asks for."""

import re

from ml.text.figures import is_figure, is_quantity
from ml.text.options import is_name
from ml.text.words import words

_PEOPLE = re.compile(
    r"(?:er|or|ist|ian|man|men|ese|ee|student|parent|ident|patient|assistant|ipant|servant|migrant|utive)s?$"
    r"|^(?:people|police|child(?:ren)?|kids?|boys?|girls?|friends?|famil(?:y|ies)|teams?|groups?|experts?|officials?"
    r"|adults?|king|queen|wife|husband|sons?|aunt|uncle|grand\w+|govern\w+|compan(?:y|ies)|staff|pupils?)$"
)
_TIME = re.compile(r"(?:after|before|during|when|while|last|next|every|once|until|as soon)\b|.*\b(?:night|day|year)")
_PLACE = re.compile(r"(?:in|on|at|to|from|into|near|under|behind|beside|inside|outside|across|around|along|over)\b")
_REASON = re.compile(r"(?:because|to|so|for|in order|since|due to|it|he|she|they|there)\b")
_MANNER = re.compile(r"(?:by|with|through|using|it|he|she|they)\b|\w+ly\b")


def suits_question_word(stem: str, key: str, passage: str) -> bool:
    asked, own = " ".join(words(stem)), words(key)
    if not own:
        return False
    answer = " ".join(own)
    named = any(is_name(word, passage) for word in key.split())
    if re.match(r"how (?:many|much|long|far|old|often|big|high|fast)\b", asked):
        return is_quantity(key) or own[0] in ("every", "a", "an", "for", "thousands", "millions", "hundreds")
    if re.match(r"when\b|what (?:time|year|day|date)\b", asked):
        return bool(_TIME.match(answer)) or any(is_figure(word) or word[0].isdigit() for word in own)
    if re.match(r"who (?:is|was|are|were)\b", asked):
        return any(map(_PEOPLE.search, [*own, *words(stem)])) or (named and len(own) <= 3)
    if re.match(r"whom?\b", asked):
        return named or any(_PEOPLE.search(word) for word in own)
    if asked.startswith("where "):
        return bool(_PLACE.match(answer)) or (named and len(own) <= 4)
    if asked.startswith("why "):
        return bool(_REASON.match(answer)) or len(own) > 4
    if asked.startswith("how ") and not re.search(r"\b(?:feel|felt|react|describe|look)", asked):
        return bool(_MANNER.match(answer)) or len(own) > 4
    return True
