from quizgen.models.accounts import Attempt, Invitation
from quizgen.models.exports import ExportChoice
from quizgen.models.jobs import Job, JobType, Worker
from quizgen.models.library import Passage, Quiz, Section, Tag
from quizgen.models.preferences import Preferences
from quizgen.models.questions import Option, Question
from quizgen.models.suggestions import OptionCheck, SuggestedQuestion, Suggestion

__all__ = [
    "Attempt",
    "ExportChoice",
    "Invitation",
    "Job",
    "JobType",
    "Option",
    "OptionCheck",
    "Passage",
    "Preferences",
    "Question",
    "Quiz",
    "Section",
    "SuggestedQuestion",
    "Suggestion",
    "Tag",
    "Worker",
]
