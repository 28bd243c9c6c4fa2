"""The short way with a plain sum reads it as the whole parser does."""

from hypothesis import given
from hypothesis import strategies as st

from bot import dice

pools = st.builds("{}d{}".format, st.integers(1, 99), st.sampled_from([2, 4, 6, 10, 20, 66, 100]))
terms = st.builds("{}{}".format, st.sampled_from("+-"), pools | st.integers(0, 2000))


@given(first=pools, rest=st.lists(terms, max_size=6))
def test_a_space_at_the_end_changes_nothing(first, rest):
    text = first + "".join(rest)
    assert dice.parse(text) == dice.parse(f"{text} ")
