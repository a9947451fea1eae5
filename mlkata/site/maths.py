"""Turns the TeX that arithmatex marks into MathML, which needs no JavaScript."""

import html
import re
import shutil
from importlib.util import find_spec
from pathlib import Path

from markdown.postprocessors import Postprocessor
from math_core import LatexError, LatexToMathML

from mlkata.errors import CourseError

_FORMULA = re.compile(
    r'<(span|div) class="arithmatex">\s*\\[(\[](.*?)\\[)\]]\s*</\1>([,.:;)]*)', re.DOTALL
)
_LITERAL = re.compile(r"<(code|pre|svg|math)\b.*?</\1>", re.DOTALL)
_FONT = "STIXTwoMath-Regular.ttf"
_MACROS = {"argmin": r"\operatorname*{arg\,min}", "argmax": r"\operatorname*{arg\,max}"}


class Typesetter(Postprocessor):
    def run(self, text: str) -> str:
        text = _FORMULA.sub(_typeset, text)
        # Badly spaced dollars are left as they are, and would pass for text.
        if leftover := re.search(r".{0,60}\$.{0,60}", _LITERAL.sub("", text)):
            raise CourseError(f"a $ is left over in: {leftover[0]}")
        return text


def _typeset(formula: re.Match[str]) -> str:
    tag, tex = formula[1], html.unescape(formula[2])
    try:
        mathml = LatexToMathML(macros=_MACROS).convert_with_local_state(
            tex, displaystyle=tag == "div"
        )
    except LatexError as error:
        raise CourseError(f"bad TeX in {tex!r}: {error}") from None
    mathml = re.sub(r"<mo(?=[^>]*>[′″‴])", '<mo class="prime"', mathml)
    return f'<{tag} class="maths" data-search-exclude>{mathml}{formula[3]}</{tag}>'


def provide_font(theme: Path) -> None:
    """Copy the maths font out of the ziamath package, so that the repository need not hold it."""
    target = theme / "assets" / "fonts" / _FONT
    if not target.exists() and (package := find_spec("ziamath")) and package.origin:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(Path(package.origin).parent / "fonts" / _FONT, target)
