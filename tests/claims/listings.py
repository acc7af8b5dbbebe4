"""One-line listings for the judge's tests. All are model-written."""

from verbatim import Index
from verbatim.claims.judge import judge, judge_rows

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


def snapshot_of(listing):
    """With " ;; " between the things that it says."""
    return Index([row("only", *listing.split(" ;; "))]).snapshot


def verdict_on(listing, claim):
    """The one product's verdict, which the set form must share."""
    index = snapshot_of(listing)
    verdict = judge(0, claim, index)
    assert judge_rows(claim, index.alive, index).status(1) == verdict.status
    return verdict
