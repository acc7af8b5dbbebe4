"""One-line listings for the judge's tests. All are model-written."""

from dataclasses import replace

from verbatim import Index
from verbatim.claims.judge import judge, judge_rows
from verbatim.nlu.acts import wishes_of

FIELDS = ("title", "description", "store")


def row(id, *said):
    """Each of `said` is a bullet, or "name=value" for a field or a detail."""
    made = {"parent_asin": id, "title": "Item", "features": [], "details": {}}
    for each in said:
        name, is_named, value = each.partition("=")
        if not is_named:
            made["features"].append(each)
        else:
            (made if name in FIELDS else made["details"])[name] = value
    return made


def told(session, *acts):
    """The reply to some acts, as if the reader had found them in a message."""
    turn = session.to_dict()["turn"] + 1
    timed = (replace(a, wish=replace(a.wish, turn=turn)) if wishes_of([a]) else a for a in acts)
    return session._do(list(timed))


def snapshot_of(listing):
    """With " ;; " between the things that it says."""
    return Index([row("only", *listing.split(" ;; "))]).snapshot


def verdict_on(listing, claim):
    """The one product's verdict, which the set form must share."""
    index = snapshot_of(listing)
    verdict = judge(0, claim, index)
    assert judge_rows(claim, index.alive, index).status(1) == verdict.status
    return verdict
