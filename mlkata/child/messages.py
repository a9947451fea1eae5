"""Everything that crosses between the checks and learner code. Decoding validates it."""

from __future__ import annotations

from typing import Literal, TypeAlias

from msgspec import Struct


class Tagged(Struct, tag=True, array_like=True):
    pass


class Array(Tagged):
    dtype: str
    shape: list[int]
    data: bytes


class Items(Tagged):
    kind: Literal["list", "tuple", "set", "array"]
    items: list[Node]


class Mapping(Tagged):
    pairs: list[tuple[Node, Node]]


class Handle(Tagged):
    """A function that stays where it is and is called from the other side."""

    index: int


class Rng(Tagged):
    """The state of a PCG64 generator, as JSON because its numbers have 128 bits."""

    state: str


class Opaque(Tagged):
    """A value that cannot cross."""

    description: str


Node: TypeAlias = bool | int | float | str | Array | Items | Mapping | Handle | Rng | Opaque | None


class Source(Struct):
    """One exercise file and the rules that apply to it."""

    path: str
    shown: str
    part: str
    functions: list[str]
    allow: list[str]
    ban: list[str]
    text: str = ""
    missing: bool = False
    refusal: str | None = None


class Load(Tagged):
    """Run an exercise file afresh."""

    slug: str
    sources: dict[str, Source]


class Call(Tagged):
    target: str | int
    args: list[Node]
    kwargs: dict[str, Node] = {}
    measure: bool = False
    #: Arrays that the target was made from and that have changed since, by their position then.
    changed: dict[int, Node] = {}


class Confinement(Struct, frozen=True):
    """How to shut a child in, and paths that it must then be unable to open."""

    by: Literal["landlock", "user"]
    secrets: tuple[str, ...]


class Fork(Tagged):
    """To the fork server, with the two pipes of the new child."""

    preload: list[str]
    confinement: Confinement | None


class End(Tagged):
    pid: int


class Ready(Tagged):
    pid: int
    scratch: str | None = None


class Loaded(Tagged):
    #: The line of each function that the file defines, and those that are still stubs.
    lines: dict[str, int]
    stubs: list[str]


class Returned(Tagged):
    value: Node
    #: Generators among the arguments, as the call left them.
    generators: list[Rng] = []
    changed: list[int] = []
    float_errors: list[str] = []
    peak_bytes: int = 0
    printed: str = ""


class Frame(Struct):
    path: str
    line: int
    function: str
    code: str


class Fault(Tagged):
    """Why there is no result. After `lost`, the process is gone."""

    kind: Literal["todo", "blocked", "raised", "refused", "lost"]
    message: str
    exception: str = ""
    frames: list[Frame] = []
    printed: str = ""


Message: TypeAlias = Load | Call | Ready | Loaded | Returned | Fault
