"""What is remembered is bounded, and belongs to its owner."""

import gc
import re
import weakref

import pytest

from verbatim.lazy import regex, remembered


class Owner:
    def __init__(self):
        self.asked = []

    @remembered(2)
    def halved(self, number):
        self.asked.append(number)
        return number // 2


@remembered(2)
def doubled(number, owner):
    owner.asked.append(number)
    return 2 * number


def test_only_the_latest_results_are_kept():
    owner = Owner()
    assert [doubled(number, owner) for number in (1, 1, 2, 3, 2, 1)] == [2, 2, 4, 6, 4, 2]
    assert owner.asked == [1, 2, 3, 1]


def test_one_owner_s_results_crowd_out_no_other_s():
    quiet, busy = Owner(), Owner()
    for number, owner in ((1, quiet), (1, busy), (2, busy), (3, busy), (1, quiet)):
        doubled(number, owner)
    assert (quiet.asked, busy.asked) == ([1], [1, 2, 3])


def test_an_owner_is_not_kept_alive():
    owner = Owner()
    doubled(1, owner)
    reference = weakref.ref(owner)
    del owner
    gc.collect()
    assert reference() is None


def test_a_method_s_results_belong_to_its_object():
    one, other = Owner(), Owner()
    assert [one.halved(number) for number in (2, 2, 4, 6, 2)] == [1, 1, 2, 3, 1]
    assert other.halved(2) == 1
    assert (one.asked, other.asked) == ([2, 4, 6, 2], [2])


def test_a_pattern_is_compiled_when_it_is_first_used():
    assert regex("boots?", re.IGNORECASE).findall("Boot, BOOTS") == ["Boot", "BOOTS"]
    broken = regex("(")
    with pytest.raises(re.error):
        broken.search("")
