"""A QTI 1.2 package in the shape that Canvas imports."""

import hashlib
from itertools import chain
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from quizgen.exporters import cautions
from quizgen.exporters.archive import zipped
from quizgen.exporters.arrangement import Arranged, arrange
from quizgen.exporters.options import ExportOptions, Written
from quizgen.exporters.platforms.markup import feedback_html, folded_passage_html, passage_html, plain_inline, text_html
from quizgen.exporters.text import one_line
from quizgen.quiz import json_format
from quizgen.values import QuizValue, SectionValue

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_META_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def write(quiz: QuizValue, options: ExportOptions) -> Written:
    # Canvas may overwrite an import with the same ids, and it sorts feedback by words such as "all" in them.
    # Hexadecimal spells none of those words.
    ident = "q" + hashlib.sha256(f"{json_format.dumps(quiz)}{options.passage_in_questions}".encode()).hexdigest()[:24]
    sections = arrange(quiz)
    fixed = [each.number for each in chain(*sections) if not each.may_shuffle]
    assessment_path, meta_path = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    documents = {
        "imsmanifest.xml": _manifest(ident, assessment_path, meta_path),
        assessment_path: _assessment(ident, quiz, sections, options),
        meta_path: _meta(ident, quiz, options, shuffle=not fixed),
    }
    warnings = [
        *cautions.about(fixed, "The order of the options matters in {}, so shuffling is off for the whole quiz."),
        *cautions.no_line_numbers(quiz),
    ]
    if not options.passage_in_questions and any(section.passage for section in quiz.sections):
        warnings.append(
            "Canvas’s New Quizzes may lose a passage that stands alone, so it is also in the quiz’s instructions. "
            "In Classic Quizzes students will see it twice unless you delete one."
        )
    return Written(zipped({name: _serialise(root) for name, root in documents.items()}), warnings)


def _manifest(ident: str, assessment_path: str, meta_path: str) -> Element:
    manifest = Element("manifest", identifier=f"{ident}_manifest", xmlns=_PACKAGE)
    _children(SubElement(manifest, "metadata"), schema="IMS Content", schemaversion="1.1.3")
    SubElement(manifest, "organizations")
    resources = SubElement(manifest, "resources")
    assessment = SubElement(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    SubElement(assessment, "file", href=assessment_path)
    SubElement(assessment, "dependency", identifierref=f"{ident}_meta")
    meta = SubElement(resources, "resource", identifier=f"{ident}_meta", type=_META_TYPE, href=meta_path)
    SubElement(meta, "file", href=meta_path)
    return manifest


def _meta(ident: str, quiz: QuizValue, options: ExportOptions, shuffle: bool) -> Element:
    passages = () if options.passage_in_questions else quiz.sections
    meta = Element("quiz", identifier=ident, xmlns=_CANVAS)
    _children(
        meta,
        title=_title(quiz),
        description="".join(passage_html(section, plain_inline) for section in passages),
        shuffle_answers="true" if shuffle else "false",
        quiz_type="assignment",
        points_possible=str(sum(question.points for question in quiz.questions)),
    )
    return meta


def _assessment(ident: str, quiz: QuizValue, sections: list[list[Arranged]], options: ExportOptions) -> Element:
    root = Element("questestinterop", xmlns=_QTI)
    assessment = SubElement(root, "assessment", ident=ident, title=_title(quiz))
    items = SubElement(assessment, "section", ident="root_section")
    for position, (section, questions) in enumerate(zip(quiz.sections, sections, strict=True), 1):
        above_stem = folded_passage_html(section, plain_inline) if options.passage_in_questions else ""
        passage = passage_html(section, plain_inline)
        if passage and not (above_stem and questions):
            item = _item(f"{ident}_p{position}", "Passage", "text_only_question", 0)
            _material(SubElement(item, "presentation"), passage)
            items.append(item)
        items.extend([_question(f"{ident}_q{each.number}", section, each, above_stem) for each in questions])
    return root


def _question(ident: str, section: SectionValue, arranged: Arranged, above_stem: str) -> Element:
    question = arranged.question
    item = _item(ident, f"Question {arranged.number}", "multiple_choice_question", question.points)
    presentation = SubElement(item, "presentation")
    _material(presentation, above_stem + text_html(question.stem, plain_inline))
    response = SubElement(presentation, "response_lid", ident="response1", rcardinality="Single")
    choices = SubElement(response, "render_choice")
    for index, option in enumerate(arranged.options):
        _material(SubElement(choices, "response_label", ident=f"{ident}_o{index}"), plain_inline(option))

    processing = SubElement(item, "resprocessing")
    outcomes = SubElement(processing, "outcomes")
    SubElement(outcomes, "decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    if feedback := feedback_html(section, question, plain_inline):
        always = SubElement(processing, "respcondition", {"continue": "Yes"})
        SubElement(SubElement(always, "conditionvar"), "other")
        SubElement(always, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")
        _material(SubElement(SubElement(item, "itemfeedback", ident="general_fb"), "flow_mat"), feedback)
    right = SubElement(processing, "respcondition", {"continue": "No"})
    condition = SubElement(right, "conditionvar")
    SubElement(condition, "varequal", respident="response1").text = f"{ident}_o{arranged.key_index}"
    SubElement(right, "setvar", action="Set", varname="SCORE").text = "100"
    return item


def _item(ident: str, title: str, kind: str, points: int) -> Element:
    item = Element("item", ident=ident, title=title)
    metadata = SubElement(SubElement(item, "itemmetadata"), "qtimetadata")
    for label, entry in (("question_type", kind), ("points_possible", str(points))):
        _children(SubElement(metadata, "qtimetadatafield"), fieldlabel=label, fieldentry=entry)
    return item


def _material(parent: Element, html: str) -> None:
    SubElement(SubElement(parent, "material"), "mattext", texttype="text/html").text = html


def _children(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text


def _title(quiz: QuizValue) -> str:
    return one_line(quiz.title) or "Quiz"


def _serialise(root: Element) -> bytes:
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True)
