"""Values cross unchanged, and nothing that a child sends can break the checks."""

import io
from contextlib import suppress

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from mlkata.bridge.code import Code, CodeFault, LocalCode
from mlkata.child.channel import Channel, ChannelError
from mlkata.child.messages import Array, Handle, Items, Mapping, Opaque, Returned, Rng

SCALARS = st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats() | st.text()
ARRAYS = arrays.arrays(
    st.sampled_from([bool, np.int8, int, np.float32, float]),
    arrays.array_shapes(min_dims=0, min_side=0),
)
VALUES = st.recursive(
    SCALARS | ARRAYS,
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)
NODES = st.recursive(
    SCALARS
    | st.builds(
        Array,
        st.sampled_from(["<f8", "|O", "<U9", "x"]),
        st.lists(st.integers(-2, 2**40)),
        st.binary(),
    )
    | st.builds(Handle, st.integers(0, 9))
    | st.builds(Rng, st.text() | st.just("{}"))
    | st.builds(Opaque, st.text()),
    lambda inner: (
        st.builds(Items, st.sampled_from(["list", "set", "array"]), st.lists(inner))
        | st.builds(Mapping, st.lists(st.tuples(inner, inner)))
    ),
    max_leaves=6,
)


def framed(body):
    return io.BytesIO(len(body).to_bytes(8) + body)


@given(VALUES)
def test_values_come_back_as_they_went(value):
    answer = LocalCode(echo=lambda value: value).call("echo", [value])
    np.testing.assert_equal(answer.value, value)
    assert type(answer.value) is type(value)
    assert not answer.reply.changed


@given(st.binary(), st.booleans())
def test_any_bytes_are_a_clean_failure(data, with_length):
    with pytest.raises((ChannelError, EOFError)):
        Channel(framed(data) if with_length else io.BytesIO(data), io.BytesIO()).receive()


@given(NODES)
def test_any_well_formed_reply_is_a_value_or_a_fault(node):
    channel = Channel(framed(msgspec.msgpack.encode(Returned(node))), io.BytesIO())
    value = None
    with suppress(CodeFault):
        value = Code(lambda request: channel.receive(), None).call("f", []).value
    assert not isinstance(value, np.ndarray) or not isinstance(node, Array) or value.dtype == float


def test_deep_nesting_is_a_clean_failure():
    body = b"\x92\xa8Returned" + b"\x93\xa5Items\xa4list\x91" * 100_000 + b"\xc0"
    with pytest.raises(ChannelError):
        Channel(framed(body), io.BytesIO()).receive()


def test_functions_cross_in_both_directions():
    code = LocalCode(compose=lambda f: lambda x: f(f(x)))
    assert code.call("compose", [lambda x: x + 1]).value(np.arange(2)).tolist() == [2, 3]


def test_model_sees_later_changes_to_its_training_data_as_in_plain_python():
    def refills(fit):
        y = np.zeros(2)
        predict = fit(y=y)
        y += 5
        return predict()

    for fit in (lambda y: y.sum, lambda y: y.copy().sum):
        assert LocalCode(f=refills).call("f", [fit]).value == refills(fit)


def test_generator_is_shared_with_a_callback_but_not_with_the_check():
    rng = np.random.default_rng(5)
    code = LocalCode(draw=lambda f, rng: [f(rng), rng.random(), f(rng=rng)])
    for _ in range(2):
        drawn = code.call("draw", [lambda rng: rng.random(), rng]).value
        assert drawn == np.random.default_rng(5).random(3).tolist()


def test_peak_memory_counts_temporaries():
    code = LocalCode(waste=lambda n: np.ones((n, n)).sum())
    assert 8e6 <= code.call("waste", [1000], measure=True).reply.peak_bytes < 9e6
