import tempfile

from django.http import FileResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from quizgen.backups.writing import write_personal
from quizgen.views.access import TeacherRequest


@require_safe
def download(request: TeacherRequest) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_personal(file, request.user)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"quizgen-my-data-{timezone.localdate()}.zip")
