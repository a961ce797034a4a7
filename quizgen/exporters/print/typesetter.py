"""Run as a program: a booklet's JSON comes in on standard input and the PDF goes out on standard output.

Typst keeps its last ten documents in memory, which can be gigabytes. In a process of its own it gives that back.
"""

import sys
from pathlib import Path
from typing import Any

import typst


def main(standards: list[Any]) -> int:
    template = Path(__file__).with_name("booklet.typ")
    inputs = {"booklet": sys.stdin.buffer.read().decode()}
    try:
        content = typst.compile(template, sys_inputs=inputs, pdf_standards=standards)
    except typst.TypstError as error:
        sys.stderr.buffer.write(error.diagnostic.encode())
        return 1
    sys.stdout.buffer.write(content)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
