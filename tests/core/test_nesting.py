import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle.core import wire
from seabattle.core.errors import Refusal

ANYTHING = msgspec.json.Decoder()
_texts = st.text('[]{}"\\a', max_size=6)
# Each wraps a value in one more level, beside a text and perhaps an empty list.
_levels = st.tuples(st.booleans(), _texts, st.just([]) | _texts)


@settings(max_examples=500)
@given(st.lists(_levels, min_size=13, max_size=18) | st.lists(_levels, min_size=30, max_size=35))
@pytest.mark.slow
def test_exactly_what_is_too_deep_is_refused(levels):
    value = []
    for is_list, text, sibling in levels:
        value = [sibling, text, value] if is_list else {text: value, "other": sibling}
    if len(levels) < wire.MAX_NESTING:
        assert wire.decode(json.dumps(value), ANYTHING, "It") == value
    else:
        with pytest.raises(Refusal, match="nested more than 16"):
            wire.decode(json.dumps(value), ANYTHING, "It")


@pytest.mark.parametrize("text", ["{}" * 20, "]" + "[]" * 20, "[]]]" + "[" * 17, '"' + "[" * 20])
def test_malformed_json_is_not_called_deep(text):
    with pytest.raises(Refusal, match="can't be read"):
        wire.decode(text, ANYTHING, "It")
