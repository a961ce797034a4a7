"""The text of saved web pages, of the HTML inside question files, and of Markdown."""

import re
from itertools import islice

from lxml import etree, html
from lxml.etree import _Element as Node
from markdown_it import MarkdownIt

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.cleaning import clean_field
from quizgen.importers.documents import BOLD, HIGHLIGHT, Document, check_characters, mark, pictures_left_out, unmarked
from quizgen.importers.documents.article import find_article
from quizgen.importers.documents.containers import check_markup, markup_items
from quizgen.importers.documents.word_numbering import small_number

_NEVER_TEXT = frozenset(
    "head script style template noscript svg canvas iframe object audio video select button textarea rt".split()  # noqa: SIM905
)
_PARAGRAPHS = frozenset("p h1 h2 h3 h4 h5 h6 blockquote pre ul ol dl table section article details hr".split())  # noqa: SIM905
_LINES = frozenset("div li tr dt dd summary caption figcaption header footer address center".split())  # noqa: SIM905
_STYLES = {"b": BOLD, "strong": BOLD, "mark": HIGHLIGHT, "u": HIGHLIGHT}
_HIDDEN_STYLE = re.compile(r"display: ?none|visibility: ?hidden", re.IGNORECASE)
# Stand-ins, which clean_field keeps out of the text: a line break wanted, a paragraph wanted, a <br>, a cell's edge.
_LINE, _PARAGRAPH, _BREAK, _CELL = "\x01", "\x02", "\x03", "\x04"
# An indented paragraph is prose here, not a program.
_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("code")
_GAP = re.compile("[\x01-\x04 ]+")


def read_page(source: str) -> Document:
    """The article on a web page, without the menus and advertisements around it."""
    root = _parse(source)
    title = " ".join((root.findtext(".//title") or "")[:1000].split())
    etree.strip_elements(root, *_NEVER_TEXT, with_tail=False)
    check_markup(sum(1 for _ in root.iter()), limits.HTML_ELEMENTS)
    # Menus and indentation count here, so there is room for them.
    check_characters(sum(map(len, root.itertext())), 4 * limits.DOCUMENT_CHARACTERS)
    content = find_article(root)
    heading = next((text for node in root.iter("h1") if (text := _plain(node))), "")
    text = _text_of(content, emphasis=True)
    first = unmarked(text.partition("\n")[0])
    is_heading = any(_plain(node) == first for node in islice(content.iter("h1", "h2", "h3"), 3))
    return Document(
        text,
        heading=first if is_heading else "",
        title=heading or re.split(r" [|–—-] ", title)[0],
        formatted=True,
        warnings=pictures_left_out(sum(1 for _ in content.iter("img"))),
    )


def html_text(source: str) -> str:
    """What a browser would show of a piece of HTML."""
    if "<" not in source and "&" not in source:
        return re.sub(r"[ \t\r\n]+", " ", source).strip()
    return _text_of(_parse(f"<body>{source}"), emphasis=False)


def markdown_text(source: str) -> str:
    """Line breaks are kept, since a poem needs them and cleaning removes those of wrapped prose."""
    return html_text(_MARKDOWN.render(source))


def check_markdown(source: str) -> None:
    check_characters(len(source))
    if sum(map(source.count, "[<>`")) + len(re.findall(r"[*_~]+", source)) > limits.MARKDOWN_SIGNS:
        raise InputError(f"The Markdown has more than the limit of {limits.MARKDOWN_SIGNS:,} formatting signs.")


def _parse(source: str) -> Node:
    data = source.encode(errors="replace").replace(b"\0", b"")
    check_markup(markup_items(data))
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(data, parser) if data.strip() else None
    if root is None:
        return html.Element("html")
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise InputError("The page’s tags are nested too deeply to read. Copy its text and paste it.")
    return root


def _plain(node: Node) -> str:
    return " ".join("".join(map(str, node.itertext())).split())


def _text_of(root: Node, emphasis: bool) -> str:
    pieces: list[str] = []
    opened: list[int] = []
    lists: list[list[int]] = []
    preformatted = styled = 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, node in walk:
        tag = str(node.tag)
        style = _STYLES.get(tag) if emphasis and "normal" not in node.get("style", "") else None
        step = 1 if event == "start" else -1
        preformatted += step * (tag == "pre")
        if tag in ("ol", "ul") and event == "end":
            lists.pop()
        gap = _LINE if tag in _LINES or (lists and tag in _PARAGRAPHS) else _PARAGRAPH if tag in _PARAGRAPHS else ""
        if event == "end":
            start = opened.pop()
            styled -= bool(style)
            if style and styled < 2 and not re.search("[\x01-\x04]", inside := "".join(pieces[start:])):
                pieces[start:] = [mark(inside, style)]
            pieces += [gap, "" if node is root else _spaced(node.tail, preformatted)]
            continue
        if tag in ("ol", "ul"):
            lists.append([small_number(node.get("start", "1")) - 1])
        parent = node.getparent()
        opens_item = parent is not None and parent.tag == "li" and node.getprevious() is None
        if not (opens_item and tag in ("p", "div")):
            pieces.append({"br": _BREAK, "td": _CELL, "th": _CELL}.get(tag, gap))
        opened.append(len(pieces))
        styled += bool(style)
        if tag in _NEVER_TEXT or node.get("hidden") is not None or _HIDDEN_STYLE.search(node.get("style", "")):
            walk.skip_subtree()
            continue
        if tag == "li" and lists and parent is not None:
            lists[-1][0] += 1
            pieces.append(_item_label(parent, lists[-1][0]))
        pieces.append(_spaced(node.text, preformatted))
    return _GAP.sub(_close_gap, "".join(pieces)).strip()


def _item_label(parent: Node, number: int) -> str:
    if parent.tag != "ol":
        return "• "
    if (kind := parent.get("type", "")) in ("a", "A"):
        return f"{chr(ord(kind) + (number - 1) % 26)}. "
    return f"{number}. "


def _spaced(text: str | None, preformatted: int) -> str:
    text = clean_field(text or "")
    return text.replace("\n", _BREAK) if preformatted else text.replace("\n", " ").replace("\t", " ")


def _close_gap(match: re.Match[str]) -> str:
    gap = match[0]
    if _PARAGRAPH in gap or gap.count(_BREAK) + (_LINE in gap) > 1:
        return "\n\n"
    if _LINE in gap or _BREAK in gap:
        return "\n"
    return "\t" * gap.count(_CELL) or " "
