from quizgen.models.jobs import Job
from quizgen.models.library import Passage, Quiz, Section, Tag
from quizgen.models.questions import Option, Question
from quizgen.models.suggestions import OptionCheck, SuggestedQuestion, Suggestion

__all__ = [
    "Job",
    "Option",
    "OptionCheck",
    "Passage",
    "Question",
    "Quiz",
    "Section",
    "SuggestedQuestion",
    "Suggestion",
    "Tag",
]
