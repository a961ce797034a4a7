from io import StringIO
from zipfile import ZipFile

from django.core.management import call_command


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def rewrite(path, name, change):
    with ZipFile(path) as backup:
        files = {each: backup.read(each) for each in backup.namelist()}
    with ZipFile(path, "w") as backup:
        for each, content in files.items():
            backup.writestr(each, change(content) if each == name else content)
