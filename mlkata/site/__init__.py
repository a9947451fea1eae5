"""A Markdown extension that fills the pages in from the course and typesets their mathematics.

It is an extension and not a MkDocs hook, so that Zensical can run it too.
"""

from pathlib import Path
from typing import Any

from markdown import Extension, Markdown

from mlkata.course import Course
from mlkata.site.directives import Directives
from mlkata.site.maths import Typesetter, provide_font


class CourseExtension(Extension):
    def __init__(self, **options: Any) -> None:
        self.config = {"course": [".", "The folder that holds course.toml"]}
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        course = Course.at(Path(self.getConfig("course")))
        provide_font(course.root / "theme")
        # After whitespace is normalised, and before fenced code and HTML comments are set aside.
        md.preprocessors.register(Directives(md, course), "mlkata-directives", 28)
        md.postprocessors.register(Typesetter(md), "mlkata-maths", 1)


def makeExtension(**options: Any) -> CourseExtension:
    return CourseExtension(**options)
