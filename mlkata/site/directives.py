"""Expands lines such as `<!-- mlkata: claims ridge -->`, so that pages retype nothing."""

import re
import textwrap
from collections.abc import Callable

from markdown import Markdown
from markdown.preprocessors import Preprocessor

from mlkata.arguments import commands
from mlkata.contract import stub
from mlkata.course import Course, Exercise
from mlkata.judge import suite
from mlkata.site.svg import figure_html

_DIRECTIVE = re.compile(r"<!-- mlkata: (\w+)(?: (\w+))? -->")
_MISCONCEPTION = re.compile(r'^!!! misconception "(.*)"\n((?:(?:    .*)?\n)+)', re.MULTILINE)


class Directives(Preprocessor):
    def __init__(self, md: Markdown, course: Course) -> None:
        super().__init__(md)
        self.course = course

    def run(self, lines: list[str]) -> list[str]:
        return "\n".join(self._expanded(line) for line in lines).split("\n")

    def _expanded(self, line: str) -> str:
        if not (directive := _DIRECTIVE.fullmatch(line)):
            return line
        name, slug = directive.groups()
        if name == "figure":
            return self.md.htmlStash.store(figure_html(self.course, self.course.exercises[slug]))
        if name == "part":
            return _part(self.course, slug)
        return (
            _ABOUT_EXERCISE[name](self.course, self.course.exercises[slug])
            if slug
            else _ABOUT_COURSE[name](self.course)
        )


def _task(course: Course, exercise: Exercise) -> str:
    earlier = ", ".join(_link(course.exercises[slug]) for slug in exercise.builds_on)
    path = exercise.file("exercises").as_posix()
    task = f"Fill in `{path}`, and run `nox -s check -- {exercise.slug}`."
    background = f" It helps to have done {earlier}." * bool(earlier)
    return f"{task}{background}\n\n```python\n{stub(course, exercise)}```"


def _claims(course: Course, exercise: Exercise) -> str:
    lists = [
        f"**`{function.name}`**\n\n"
        + "\n".join(
            _item(check.claim, check.read) + " *edge case*{ .edge }" * check.edge
            for check in sorted(function.claims, key=lambda check: check.edge)
        )
        for function in suite.functions(course, exercise)
    ]
    shared = "../guides/learner.md#what-every-function-is-checked-for"
    return "\n\n".join([*lists, f"Every function also gets [the shared checks]({shared})."])


def _mistakes(course: Course, exercise: Exercise) -> str:
    lists = [
        f"**`{function.name}`**\n\n" + "\n".join(_item(m.advice, m.read) for m in mistakes)
        for function in suite.functions(course, exercise)
        if (mistakes := suite.catalogue(function))
    ]
    body = textwrap.indent("\n\n".join(lists), "    ")
    return f'??? failure "The mistakes that the checks recognise"\n\n{body}'


def _part(course: Course, slug: str) -> str:
    rows = [
        [
            _link(exercise),
            ", ".join(f"`{name}`" for name in exercise.functions),
            ", ".join(_link(course.exercises[earlier]) for earlier in exercise.builds_on),
        ]
        for exercise in course.select([slug])
    ]
    table = [["Exercise", "You write", "Builds on"], ["---"] * 3, *rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in table)


def _map(course: Course) -> str:
    return "\n\n".join(f"## {part.title}\n\n{_part(course, part.slug)}" for part in course.parts)


def _commands(course: Course) -> str:
    """The options are taken from the command line's own help."""
    return "\n\n".join(
        f"### {name}\n\n```text\n{parser.format_help()}```" for name, parser in commands().items()
    )


def _misconceptions(course: Course) -> str:
    """Each is written once, on the page that teaches the right statement."""
    sections = []
    for part in course.parts:
        entries = [
            f"### “{title}”\n\n{_moved(textwrap.dedent(body), exercise)}\n"
            f"More in {_link(exercise)}."
            for exercise in part.exercises
            for title, body in _MISCONCEPTION.findall(
                (course.root / exercise.page).read_text("utf-8")
            )
        ]
        sections += [f"## {part.title}", *entries] * bool(entries)
    return "\n\n".join(sections)


def _moved(text: str, exercise: Exercise) -> str:
    """Text from an exercise's page, with links that also work from another folder."""
    text = re.sub(r"\]\((?=\w+\.md)", f"](../{exercise.part}/", text)
    return text.replace("](#", f"](../{_page(exercise)}#")


def _page(exercise: Exercise) -> str:
    return exercise.page.relative_to("docs").as_posix()


def _link(exercise: Exercise) -> str:
    """From any page that is one folder deep."""
    return f"[{exercise.title}](../{_page(exercise)})"


def _item(text: str, section: str) -> str:
    return f"- {_literal(text)} [Why](#{section}){{ .why }}"


def _literal(text: str) -> str:
    """Claims and advice are written for a terminal, where * and [ mean nothing special."""
    return re.sub(r"[\\`*_\[\]{}]", r"\\\g<0>", text).replace("<", "&lt;").replace("\\[", "&#91;")


_ABOUT_EXERCISE: dict[str, Callable[[Course, Exercise], str]] = {
    "task": _task,
    "claims": _claims,
    "mistakes": _mistakes,
}
_ABOUT_COURSE: dict[str, Callable[[Course], str]] = {
    "commands": _commands,
    "map": _map,
    "misconceptions": _misconceptions,
}
