import re
from html.parser import HTMLParser

from tests.evaluation.stubs import SHOP, Replay, reply
from verbatim.evaluation.loop import play
from verbatim.evaluation.records import Record, Shopper
from verbatim.evaluation.report import render_report
from verbatim.evaluation.run import Run, Setting

MARKUP = '</dd>"><img src=x>&amp;'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


class Explaining(Replay):
    def explain(self, session_id):
        return {"understood": [MARKUP], "candidates": 1234, "gain": 2.5, "width": 1, "why": "Sure."}


def report(agent, records, levels=("clean",), rival=None):
    played = [play(agent, record, SHOP, explain=True) for record in records]
    baseline = [play(rival or Replay(reply()), record, SHOP) for record in records]
    setting = Setting(MARKUP, MARKUP, MARKUP, against=rival and "theirs")
    run = Run(setting, dict.fromkeys(levels, played), dict.fromkeys(levels, baseline))
    return Page(render_report(run, SHOP))


def test_text_from_anywhere_stays_text_and_nothing_is_loaded():
    record = Record(MARKUP, "buying", "BOOT", shopper=Shopper(MARKUP, (), MARKUP))
    agent = Explaining(ValueError(MARKUP), {**reply("BOOT", ask=MARKUP), "message": MARKUP})
    page = report(agent, [record])
    for text in (f"customer{MARKUP}", f"agent{MARKUP}", f"ValueError: {MARKUP}", "Trail <boot>"):
        assert text in page.text
    assert not page.tags & {"boot", "img", "script", "link"}
    assert not page.attributes & {"src", "href"}


def test_each_turn_shows_the_agents_reasoning():
    page = report(Explaining(reply("BOOT", ask="size")), [Record("a", "buying", "BOOT")])
    for text in (f"understood{MARKUP}", "1,234", "size, expected to gain 2.50 bits", "1: Sure."):
        assert text in page.text


def test_sessions_come_worst_first_beside_the_baselines_score():
    targets = {"best": "P1", "worst": "BOOT", "middle": "P2"}
    records = [Record(f"the-{name}", "buying", target) for name, target in targets.items()]
    text = report(Replay(reply("P1", "P2")), records).text
    assert text.index("the-worst") < text.index("the-middle") < text.index("the-best")
    assert "overall0.6167 ± 0.6103" + "0.0000 ± 0.0000" in text


def test_the_widest_wins_of_each_side_are_shown_and_ties_are_not():
    targets = {"tie": "P1", "narrow": "P2", "wide": "P3", "loss": "P4"}
    records = [Record(f"the-{name}", "buying", target) for name, target in targets.items()]
    agent, rival = Replay(reply("P1", "P2", "P3")), Replay(reply("P1", "P4", "P2"))
    text = report(agent, records, rival=rival).text
    section = text.partition("differ most")[2].partition("worst first")[0]
    assert re.findall(r"the-(\w+)", section) == ["wide", "narrow", "loss"]
    assert "theirs: missed" in section
    assert "differ most" not in report(agent, records).text


def test_degradation_is_charted_only_when_several_levels_were_played():
    agent, records = Replay(reply("BOOT")), [Record("a", "buying", "BOOT")]
    assert "Score under stress" not in report(agent, records).text
    assert "new sentence frames" in report(agent, records, ("clean", "frames")).text
