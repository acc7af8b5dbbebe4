"""The shipped weights are those that the corpus and the features give."""

import os
import subprocess
import sys
from functools import cache
from random import Random

import pytest

from bench import corpus, train
from bench.corpus.variation import Variation
from bench.reference import ROOT
from verbatim.nlu.model import parser

RETRAIN = "retrain with: python -m bench.train"
SLICE = """
from bench import corpus, train
lines = (corpus.FOLDER / "stories.txt").read_text(encoding="utf-8").splitlines()
examples = [corpus.parsed(line) for line in lines if line and line[0] != "#"][:25]
for task in train.TASKS:
    print(ascii(train.written(train.trained(task, examples), 1.0)))
"""

split = cache(corpus.split)


@pytest.fixture(scope="module")
def sample():
    """Training lines, each with its features."""
    examples = Random(0).sample(split()[0], 1500)
    variation = Variation(examples, Random(0))
    return [(example, variation.features(example)) for example in examples]


def test_the_corpus_parses_and_has_every_label():
    training, held_out = split()
    assert len(training) >= 6000 and held_out
    assert {intent for each in training for intent in each.intents} == set(corpus.INTENTS)
    assert {role for each in training for role in each.roles} == set(corpus.ROLES)


def test_a_line_with_an_unknown_label_is_refused():
    with pytest.raises(ValueError, match="unknown label 'thing'"):
        corpus.parsed("start | search | a [thing: kettle]")


def test_the_weights_were_trained_on_this_corpus():
    assert train.DIGEST.read_text(encoding="utf-8").strip() == corpus.digest(), RETRAIN


def test_the_models_agree_with_their_training_lines(floor, sample):
    intents, roles = [], []
    for example, features in sample:
        doing = parser.likely(parser.intents(features, {}))
        intents.append(doing[0] not in example.intents and f"{example.text}: {doing}")
        found = parser.tagged(features, example.intents, {}).roles
        roles.append(found != example.roles and f"{example.text}: {found}")
    floor("training lines: intent", intents)
    floor("training lines: every role", roles)


@pytest.mark.parametrize("task", train.TASKS, ids=lambda task: task.name)
def test_the_weights_are_for_the_kinds_of_feature_that_are_made_now(sample, task):
    """A feature's name starts with its kind."""
    labels, *lines = (parser.DATA / f"{task.name}.txt").read_text(encoding="utf-8").splitlines()
    weighed, random = {line.partition("\t")[0] for line in lines}, Random(0)
    made = {name for each in sample for case in task.cases(*each, random) for name in case.features}

    def kinds(names):
        return {name.partition(" ")[0] for name in names if name}

    assert labels.split() == list(task.labels), RETRAIN
    assert kinds(made) == kinds(weighed) == kinds(made & weighed), RETRAIN


def test_the_weights_are_under_three_megabytes():
    assert 0 < sum(path.stat().st_size for path in parser.DATA.iterdir()) < 3_000_000


def test_training_gives_the_same_bytes_in_any_process():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", SLICE], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    )
    assert first == second
    assert first.count(rb"\t") > 300


def test_a_new_line_hardly_changes_how_the_others_are_varied():
    def lessons(examples):
        random = Random(0)
        variation = Variation(examples, random)
        return {repr(variation.varied(each)) for each in train.shuffled([examples], 0, random)}

    lines = Random(0).sample(split()[0], 4000)
    before, after = lessons(lines[1:]), lessons(lines)
    assert 0 < len(after - before) < len(before) / 100
