"""What a check raises when a claim does not hold."""

from dataclasses import dataclass, field
from typing import Any

from mlkata.child.messages import Fault


@dataclass
class Made:
    """One call of a learner's function, as a failure shows it."""

    function: str
    arguments: dict[str, Any]
    printed: str = ""
    float_errors: list[str] = field(default_factory=list)
    #: For a call of a returned function: where it sits in the result, and its arguments.
    then: tuple[str, tuple[Any, ...]] | None = None


class Failure(AssertionError):
    def __init__(
        self,
        summary: str = "",
        rows: dict[str, Any] | None = None,
        *,
        diagnosis: str | None = None,
        compared: tuple[Any, Any] | None = None,
        fault: Fault | None = None,
    ) -> None:
        super().__init__(summary)
        self.summary = summary
        #: Labelled values to show under the call.
        self.rows = rows or {}
        #: A general mistake that this failure alone points to.
        self.diagnosis = diagnosis
        #: The learner's value and the right one, to look for a factor or a sign between them.
        self.compared = compared
        self.fault = fault
        self.calls: list[Made] = []

    @property
    def lost(self) -> bool:
        return self.fault is not None and self.fault.kind == "lost"

    @property
    def kind(self) -> object:
        """Equal for two failures of the same comparison, or with the same exception."""
        return self.fault.exception if self.fault else list(self.rows)
