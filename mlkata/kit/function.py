"""A function that the learner writes, with the claims about it and its known mistakes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mlkata.bridge.code import Answer
from mlkata.errors import CourseError
from mlkata.kit.calls import current
from mlkata.kit.cases import Inputs, parameters
from mlkata.kit.failure import Failure, Made
from mlkata.kit.results import Place, Spec

Body = Callable[..., Any]


@dataclass(eq=False)
class Check:
    function: "Function"
    name: str
    claim: str
    body: Body
    #: None for a check that runs once, on data of its own.
    inputs: Inputs | None
    examples: int
    edge: bool
    #: The section of the exercise's page that derives the claim.
    read: str
    #: Whether the body takes the whole case, and not the values that it names.
    shared: bool = False


@dataclass(eq=False)
class Mistake:
    name: str
    advice: str
    read: str
    #: Wrong implementations that make this mistake.
    versions: list[Body]
    #: Recognises the mistake where its output varies with the learner's method.
    symptom: Body | None

    def also(self, version: Body) -> Body:
        """Add another way of making the same mistake."""
        self.versions.append(version)
        return version


@dataclass(eq=False)
class Function:
    """Calling it calls the implementation under examination, and checks what comes back."""

    returns: Callable[..., Spec]
    inputs: Inputs
    examples: int
    tolerance: float
    canonical: Callable[[Any], Any]
    claims: list[Check] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)

    @cached_property
    def name(self) -> str:
        return self.returns.__name__

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return parameters(self.returns)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        made = self.made(*args, **kwargs)
        return self.conform(made, current().answer(made))

    def unchecked(self, *args: Any, **kwargs: Any) -> Any:
        """The result as it came, for a symptom that shows as NaN or as the wrong type."""
        return current().answer(self.made(*args, **kwargs)).value

    def raises(self, *args: Any) -> str | None:
        """The name of the exception that the call raises, for a symptom. None if it returns."""
        try:
            self.unchecked(*args)
        except Failure as failure:
            return failure.fault.exception if failure.fault else None
        return None

    def peak_bytes(self, *args: Any) -> int:
        """The most memory that the call holds at once, not counting its arguments."""
        made = self.made(*args)
        answer = current().answer(made, measure=True)
        self.conform(made, answer)
        return answer.reply.peak_bytes

    def made(self, *args: Any, **kwargs: Any) -> Made:
        if kwargs or len(args) != len(self.parameters):
            try:
                args = inspect.signature(self.returns).bind(*args, **kwargs).args
            except TypeError as error:
                raise CourseError(f"a check calls {self.name} wrongly: {error}") from error
        return Made(self.name, dict(zip(self.parameters, args, strict=True)))

    def made_from(self, values: dict[str, Any]) -> Made:
        return Made(self.name, {name: values[name] for name in self.parameters})

    def conform(self, made: Made, answer: Answer, finite: bool = True) -> Any:
        spec = self.returns(**made.arguments)
        with current().making(made):
            return spec.conform(answer.value, Place(made, finite=finite))

    def claim(
        self,
        read: str,
        inputs: Inputs | None = None,
        examples: int | None = None,
        edge: bool = False,
    ) -> Callable[[Body], Check]:
        """Declare a check. Its parameters name values of the inputs; with none, it runs once."""

        def declare(body: Body) -> Check:
            check = Check(
                function=self,
                name=body.__name__.removeprefix("test_"),
                claim=_one_line(body),
                body=body,
                inputs=(inputs or self.inputs) if parameters(body) else None,
                examples=examples or self.examples,
                edge=edge,
                read=read,
            )
            self.claims.append(check)
            return check

        return declare

    def mistake(self, read: str, symptom: Body | None = None) -> Callable[[Body], Mistake]:
        """Declare a wrong implementation. Its docstring is the advice that the learner reads."""
        if symptom and (unknown := set(parameters(symptom)) - set(self.parameters)):
            raise CourseError(f"a symptom takes {min(unknown)}, but {self.name} does not")

        def declare(version: Body) -> Mistake:
            self.mistakes.append(
                Mistake(version.__name__, _one_line(version), read, [version], symptom)
            )
            return self.mistakes[-1]

        return declare


def learner(
    inputs: Inputs,
    examples: int = 30,
    tolerance: float = 1e-6,
    canonical: Callable[[Any], Any] = lambda result: result,
) -> Callable[[Callable[..., Spec]], Function]:
    """Declare a learner's function. The body gives the kind of result for its arguments.

    `tolerance` and `canonical` say when two results count as the same mistake. They play no
    part in any verdict.
    """
    return lambda returns: Function(returns, inputs, examples, tolerance, canonical)


def _one_line(function: Body) -> str:
    if not function.__doc__:
        raise CourseError(f"{function.__name__} needs a docstring")
    return " ".join(function.__doc__.split())
