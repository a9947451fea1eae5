"""The commands and their options."""

from argparse import SUPPRESS, ArgumentParser
from collections.abc import Callable
from pathlib import Path

_COURSE_HELP = "the course to use (default: the one around you, else the installed one)"
_AddCommand = Callable[..., ArgumentParser]


def build_parser() -> ArgumentParser:
    return _parsers()[0]


def commands() -> dict[str, ArgumentParser]:
    return _parsers()[1]


def _parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    parser = ArgumentParser(
        prog="mlkata", description="Learn classical machine learning by writing it."
    )
    parser.add_argument("--course", type=Path, metavar="DIR", help=_COURSE_HELP)
    choices = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, *shared: ArgumentParser) -> ArgumentParser:
        added = choices.add_parser(name, help=summary, description=summary, parents=shared)
        added.add_argument(
            "--course", type=Path, metavar="DIR", default=SUPPRESS, help=_COURSE_HELP
        )
        return added

    _add_learner_commands(command)
    _add_instructor_commands(command)
    return parser, dict(choices.choices)


def _add_learner_commands(command: _AddCommand) -> None:
    work, one, many, report = (ArgumentParser(add_help=False) for _ in range(4))
    work.add_argument("--exercises", type=Path, metavar="DIR", help="the folder of exercise files")
    work.add_argument("--seed", type=int, default=0, metavar="N", help="draw other inputs")
    one.add_argument(
        "slug", nargs="?", metavar="SLUG", help="default: the first that has not passed"
    )
    many.add_argument("names", nargs="*", metavar="SLUG|PART", help="default: every exercise")
    report.add_argument("--json", type=Path, metavar="FILE", help="write the report to FILE")

    check = command("check", "check your exercises", many, work, report)
    check.add_argument("--no-cache", action="store_true", help="run every check again")
    command("watch", "check the current exercise on every save", one, work, report)
    command("list", "show your progress and what is next", many, work)
    command("hint", "show one more hint", one, work)
    plot = command("plot", "draw the page's figure from your code", one, work)
    plot.add_argument("--at", metavar="VALUE", help="the value of the figure's slider")
    plot.add_argument("--out", type=Path, metavar="FILE", help="default: plots/SLUG.png")
    solution = command("solution", "show the reference solution", one, work)
    solution.add_argument("-y", "--yes", action="store_true", help="do not ask first")
    command("reset", "restore a stub, after saving your version", one, work)
    init = command("init", "make a workspace, or add what is missing to one")
    init.add_argument("folder", type=Path, metavar="DIR")


def _add_instructor_commands(command: _AddCommand) -> None:
    chosen, grading = (ArgumentParser(add_help=False) for _ in range(2))
    chosen.add_argument(
        "--only", type=_names, default=[], metavar="SLUG,SLUG", help="exercises or parts"
    )
    chosen.add_argument("--seed", type=int, metavar="N", help="default: the assignment's")
    grading.add_argument("--trust", action="store_true", help="run the code without confinement")

    grade = command("grade", "score one submission", chosen, grading)
    grade.add_argument(
        "submission",
        type=Path,
        nargs="?",
        metavar="SUBMISSION",
        help="a folder, a zip or one file (default: exercises/)",
    )
    for name, format_name in [
        ("json", "JSON"),
        ("junit", "JUnit XML"),
        ("gradescope", "Gradescope's format"),
        ("prairielearn", "PrairieLearn's format"),
        ("classroom50", "Classroom 50's format"),
    ]:
        grade.add_argument(
            f"--{name}", type=Path, metavar="FILE", help=f"write the report in {format_name}"
        )
    grade.add_argument("--github", action="store_true", help="write a job summary and annotations")
    grade.add_argument("--min-score", type=int, default=0, metavar="N", help="exit with 1 below N")
    grade.add_argument(
        "--throwaway",
        action="store_true",
        help="as root in a disposable container: confine as another user if need be",
    )

    whole = command("grade-class", "grade a whole class", chosen, grading)
    whole.add_argument("source", type=Path, metavar="SOURCE", help="a folder or a zip")
    whole.add_argument("--out", type=Path, metavar="DIR", required=True, help="where results go")
    whole.add_argument("--jobs", type=int, metavar="N", help="default: one for each core")
    whole.add_argument("--title", default="mlkata", help="the assignment's column in Canvas")

    handout = command("handout", "make an assignment and its autograder", chosen)
    handout.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    handout.add_argument(
        "--points",
        type=_names,
        default=[],
        metavar="NAME=N,...",
        help="points for a slug or slug.function",
    )


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()
