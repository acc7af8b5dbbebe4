"""A build pauses the collector, and leaves the host's settings as the host has them."""

import gc
import os

import pytest

from verbatim.index.locks import importing, uncollected


@pytest.fixture(autouse=True)
def own_thresholds():
    before = gc.get_threshold()
    gc.set_threshold(1234, *before[1:])
    yield gc.get_threshold()
    gc.set_threshold(*before)
    gc.enable()


def test_builds_that_overlap_or_fail_restore_the_thresholds(own_thresholds):
    first, second = uncollected(), uncollected()
    first.__enter__(), second.__enter__()
    assert gc.get_threshold()[0] == 0
    first.__exit__(None, None, None), second.__exit__(None, None, None)
    with pytest.raises(KeyError), uncollected():
        raise KeyError
    assert gc.get_threshold() == own_thresholds
    assert gc.isenabled()


def test_what_the_host_sets_during_a_build_stands():
    with uncollected():
        gc.disable()
        gc.set_threshold(99)
    assert (gc.isenabled(), gc.get_threshold()[0]) == (False, 99)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_during_a_build_collects(own_thresholds):
    with uncollected():
        if not (child := os.fork()):
            os._exit(gc.get_threshold() != own_thresholds)
    assert os.waitpid(child, 0)[1] == 0


def test_an_import_leaves_frozen_just_what_the_host_froze():
    with importing():
        pass
    was_frozen = gc.get_freeze_count()
    gc.freeze()
    try:
        with importing():
            pass
        assert gc.get_freeze_count() > was_frozen
    finally:
        gc.unfreeze()
    with importing():
        pass
    assert gc.get_freeze_count() == 0
