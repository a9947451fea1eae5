"""JUnit XML, with one test case for each function."""

from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mlkata.grading.score import Grade, Mark
from mlkata.reports import feedback
from mlkata.text import printable


def encode(grade: Grade) -> bytes:
    root = Element("testsuites", {"name": "mlkata", **_counts(grade.marks)})
    paths = {result.slug: result.path for result in grade.report.exercises}
    for slug, group in groupby(grade.marks, lambda mark: mark.slug):
        marks = list(group)
        suite = SubElement(root, "testsuite", {"name": slug, **_counts(marks)})
        for mark in marks:
            case = SubElement(
                suite, "testcase", classname=slug, name=mark.function, file=printable(paths[slug])
            )
            if not mark.passed:
                # GitLab reads the element's text, and other readers its attributes.
                text = feedback.of_mark(grade, mark)
                kind = (mark.stop.mistake or mark.stop.status) if mark.stop else "grader"
                tag = "error" if mark.fault else "failure"
                SubElement(case, tag, type=kind, message=text.partition("\n")[0]).text = text
            points = f"{mark.score} of {mark.max_score} points"
            SubElement(case, "system-out").text = f"{points}\n{feedback.overview(grade)}"
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _counts(marks: list[Mark]) -> dict[str, str]:
    errors = sum(bool(mark.fault) for mark in marks)
    failures = sum(not mark.passed for mark in marks) - errors
    return {
        "tests": str(len(marks)),
        "failures": str(failures),
        "errors": str(errors),
        "skipped": "0",
        "time": "0",
    }
