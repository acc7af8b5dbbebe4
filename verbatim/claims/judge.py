"""The judge: does a listing support a claim, contradict it, or leave it unknown?

`judge` answers for one product, with the span that decides it. `judge_rows` and `judge_offers`
give the same statuses for many at once, as bit sets. Colours, sizes, brands and numbers are
judged by the index's fields. Materials, features and plain words are judged by reading.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from operator import or_
from typing import NamedTuple

from verbatim.catalog.product import Variant
from verbatim.claims import claim as claims
from verbatim.claims import fields, ranges, spans
from verbatim.claims.candidates import Candidates, candidates
from verbatim.claims.claim import CONTRADICTED, SUPPORTED, UNKNOWN, Claim, Verdict, Verdicts
from verbatim.claims.mentions import Mentions
from verbatim.claims.names import Names, names_of
from verbatim.claims.rulings import Reading, Ruling
from verbatim.claims.sentences import sentences_for
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy, remembered
from verbatim.text.attributes import IDENTIFIER, MATERIAL, WORD


def judge(row: int, claim: Claim, index: Snapshot, variant: Variant | None = None) -> Verdict:
    """Of one variant, or else of the product, which bears a claim out if any variant does."""
    product = index.product_at(row)
    sentences = partial(sentences_for, row, variant, index)
    if variant and index.offers.varied:
        status = fields.of_offers(claim, index).status(offers_of(row, index, variant))
        if status == CONTRADICTED or (status == SUPPORTED and not _reads_absence(claim)):
            span = spans.of_figure(claim, product, variant)
            return Verdict(
                status, span or spans.of_option(claim, sentences(), index), _why(claim, status)
            )
    if is_read(claim):
        ruling = _read(row, claim, index, variant) if variant else _read_all(row, claim, index)[0]
        if ruling.reason:
            return ruling.verdict()
        if claim.relation == claims.FITS:
            return _fitting_only(row, index) or ruling.verdict()
        if (status := _unmentioned(claim, index).status(1 << row)) == UNKNOWN:
            return ruling.verdict()
    elif claim.is_number and claim.attribute == WORD.name:
        span = spans.of_measure(claim, sentences(), index.vocabulary, exact=True)
        return Verdict(SUPPORTED, span, claims.STATED) if span and not claim.absent else Verdict()
    elif (status := _by_fields(claim, 1 << row, index).status(1 << row)) == UNKNOWN:
        return Verdict()
    span = spans.of_figure(claim, product, variant) or spans.of_value(
        claim, row, sentences(), index
    )
    return Verdict(status, span, _why(claim, status))


def judge_purchase(
    row: int, wanted: Sequence[Claim], index: Snapshot
) -> tuple[Verdict, Variant | None]:
    """Whether one variant that can be bought bears out all the claims, and the nearest variant.

    If not, the reason is `SOLD_OUT`, `NO_VARIANT`, or that of the claim which no variant meets.
    """
    product = index.product_at(row)
    options: Sequence[Variant | None] = product.variants or [None]
    table = [[judge(row, claim, index, variant) for claim in wanted] for variant in options]

    def distance(at: int) -> tuple[int, bool, int]:
        statuses = [verdict.status for verdict in table[at]]
        is_gone = (options[at] or product).available is False
        return statuses.count(CONTRADICTED), is_gone, statuses.count(UNKNOWN)

    best = min(range(len(options)), key=distance)
    variant, verdicts = options[best], table[best]
    broken, is_gone, unknown = distance(best)
    if broken:
        never = (c for c in zip(*table, strict=True) if all(v.status == CONTRADICTED for v in c))
        return next(never, [Verdict(CONTRADICTED, None, claims.NO_VARIANT)])[0], None
    if unknown:
        return next(each for each in verdicts if each.status == UNKNOWN), variant
    span = verdicts[0].span if verdicts else None
    if is_gone:
        return Verdict(CONTRADICTED, span, claims.SOLD_OUT), variant
    return Verdict(SUPPORTED, span, claims.STATED), variant


def judge_rows(claim: Claim, among: int, index: Snapshot) -> Verdicts:
    """Only the rows that the postings leave in doubt are read, and each of them once."""
    if (claim.is_number and claim.attribute == WORD.name) or claim.relation == claims.FITS:
        return judge_each(claim, among, index)
    found = _docket(claim, index).rows(among) if is_read(claim) else _by_fields(claim, among, index)
    return Verdicts(found.supported & among, found.contradicted & among)


def judge_each(claim: Claim, among: int, index: Snapshot) -> Verdicts:
    """The plain twin of `judge_rows`."""
    statuses = {row: judge(row, claim, index).status for row in bitset.members(among)}
    return _as_sets(statuses, index.size)


def judge_offers(claim: Claim, index: Snapshot) -> Verdicts:
    """The variants whose own options, price or code settle a claim."""
    found = fields.of_offers(claim, index)
    if not _reads_absence(claim):
        return found
    return Verdicts(0, found.contradicted | _docket(claim, index).contradicted_offers())


def offers_of(row: int, index: Snapshot, variant: Variant | None = None) -> int:
    """The set of a product's offers, or of just one."""
    variants, first = index.product_at(row).variants, index.offers.bytes_of(row).start * 8
    own: int = 1 << variants.index(variant) if variant else bitset.everything(len(variants))
    return own << int(first)


def is_read(claim: Claim) -> bool:
    """Whether it is judged by the listing's words, as against the index's fields."""
    about = claim.about
    is_worded = about is MATERIAL or not (about.exclusive or about is IDENTIFIER)
    return is_worded and not claim.is_number


def is_costly(claim: Claim) -> bool:
    """Whether listings have to be opened, so that it should be asked of few rows."""
    return is_read(claim) or claim.dimension in ranges.DIMENSIONS


def in_doubt(claim: Claim, among: int, index: Snapshot) -> int:
    """The rows whose listings `judge_rows` would have to open, had it read none so far."""
    if claim.dimension in ranges.DIMENSIONS:
        return among & ranges.in_doubt(claim, index)
    return among & _docket(claim, index).having_sorted(among).doubtful if is_read(claim) else 0


def _by_fields(claim: Claim, among: int, index: Snapshot) -> Verdicts:
    is_a_range = claim.dimension in ranges.DIMENSIONS
    return ranges.of_rows(claim, among, index) if is_a_range else fields.of_rows(claim, index)


class _Progress(NamedTuple):
    """How far the reading for one claim has got."""

    unsorted: int
    """The rows that the postings have not yet been asked about."""
    doubtful: int = 0
    unread: int = 0
    rows: Verdicts = Verdicts()
    hedged: int = 0
    """The rows whose words leave it open, whatever material they state."""
    offers: int = 0
    """The variants that contradict it, of products whose others may not."""


class _Docket:
    """One claim's statuses so far. Threads that race only read some rows twice."""

    def __init__(self, claim: Claim, index: Snapshot) -> None:
        self._claim = claim
        self._index = index
        self._progress = _Progress(index.alive)

    def rows(self, among: int) -> Verdicts:
        *_, (supported, contradicted), hedged, _ = self._having_read(among)
        rest = bitset.without(among, supported | contradicted | hedged)
        others = _unmentioned(self._claim, self._index)
        return Verdicts(
            supported | others.supported & rest, contradicted | others.contradicted & rest
        )

    def contradicted_offers(self) -> int:
        return self._having_read(self._in_options).offers

    def having_sorted(self, rows: int) -> _Progress:
        """A common word stands in far more rows than any one search is about."""
        progress = self._progress
        if not (rows := rows & progress.unsorted):
            return progress
        affirming, doubtful, _ = self._candidates(rows)
        plain = Verdicts(0, affirming) if self._claim.absent else Verdicts(affirming, 0)
        self._progress = done = progress._replace(
            unsorted=progress.unsorted ^ rows,
            doubtful=progress.doubtful | doubtful,
            unread=progress.unread | doubtful,
            rows=Verdicts(*map(or_, progress.rows, plain)),
        )
        return done

    @lazy
    def _in_options(self) -> int:
        return self._candidates(0).in_options

    def _candidates(self, among: int) -> Candidates:
        return candidates(_names(self._claim, self._index), self._claim, among, self._index)

    def _having_read(self, rows: int) -> _Progress:
        progress, index = self.having_sorted(rows), self._index
        if not (rows := rows & progress.unread):
            return progress
        statuses, hedged, offers = {}, [], progress.offers
        for row in bitset.members(rows):
            ruling, broken = _read_all(row, self._claim, index)
            statuses[row] = ruling.status
            hedged += [row] * bool(ruling.reason)
            offers |= broken and broken << index.offers.bytes_of(row).start * 8
        found = map(or_, progress.rows, _as_sets(statuses, index.size))
        open_rows = progress.hedged | bitset.from_rows(hedged, index.size)
        self._progress = done = progress._replace(
            unread=progress.unread ^ rows, rows=Verdicts(*found), hedged=open_rows, offers=offers
        )
        return done


@remembered(128)
def _docket(claim: Claim, index: Snapshot) -> _Docket:
    return _Docket(claim, index)


def _names(claim: Claim, index: Snapshot) -> Names:
    return names_of(claim.value, claim.strict, index)


def _reads_absence(claim: Claim) -> bool:
    return claim.absent and is_read(claim)


def _read(row: int, claim: Claim, index: Snapshot, variant: Variant | None) -> Ruling:
    sentences = sentences_for(row, variant, index)
    return Reading(Mentions(sentences, claim, _names(claim, index), index.vocabulary)).ruling()


def _read_all(row: int, claim: Claim, index: Snapshot) -> tuple[Ruling, int]:
    """The product's ruling, and a bit for each variant that is the exception to it.

    A bar that comes in peanut and in plain can be had without peanuts.
    """
    ruling, openings = _read(row, claim, index, None), _names(claim, index).openings
    variants = index.product_at(row).variants if claim.absent and ruling.mention else ()
    options = {name for variant in variants for name in variant.options}
    listed = (each for each in sentences_for(row, None, index) if each.name in options)
    if not (options and any(each.has_any(openings) for each in listed)):
        return ruling, 0
    rulings = [_read(row, claim, index, variant) for variant in variants]
    broken = bitset.union(1 << at for at, r in enumerate(rulings) if r.status == CONTRADICTED)
    return min(rulings, key=lambda r: (SUPPORTED, UNKNOWN, CONTRADICTED).index(r.status)), broken


def _unmentioned(claim: Claim, index: Snapshot) -> Verdicts:
    """For listings whose words don't settle it. One that is of another material is not of this."""
    if claim.about is not MATERIAL or claim.strict:
        return Verdicts()
    others = Verdicts(0, fields.of_other_material(claim.value, index))
    return others.negated() if claim.absent else others


def _fitting_only(row: int, index: Snapshot) -> Verdict | None:
    for sentence in sentences_for(row, None, index):
        for start, end, roles in sentence.cues:
            if "only" in roles:
                return Verdict(CONTRADICTED, sentence.span(start, end), claims.OTHER_VALUE)
    return None


def _why(claim: Claim, status: str) -> str:
    return claims.STATED if (status == SUPPORTED) != claim.absent else claims.OTHER_VALUE


def _as_sets(statuses: Mapping[int, str], size: int) -> Verdicts:
    rows = ([row for row in statuses if statuses[row] == s] for s in (SUPPORTED, CONTRADICTED))
    return Verdicts(*(bitset.from_rows(each, size) for each in rows))
