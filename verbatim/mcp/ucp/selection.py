"""Narrowing a product's variants by their options, as its page in a shop does."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from verbatim import Product, Variant

Selection = Mapping[str, str]
"""A label for each of some options."""


class Options:
    """The options of a product's variants. A variant that lacks one comes in each of its labels."""

    def __init__(self, product: Product, variants: Sequence[Variant]) -> None:
        self._variants = variants
        self.labels: dict[str, dict[str, str]] = {}
        """For each option, its labels by their lower case."""
        for variant in variants:
            for name, label in variant.options.items():
                self.labels.setdefault(name, {}).setdefault(label.casefold(), label)
        for name, labels in self.labels.items():
            if any(name not in variant.options for variant in variants):
                for label in filter(None, map(str.strip, product.details.get(name, "").split(","))):
                    labels.setdefault(label.casefold(), label)

    def fitting(self, selection: Selection) -> list[Variant]:
        wanted = [(name, label.casefold()) for name, label in selection.items()]
        if any(label not in self.labels[name] for name, label in wanted):
            return []
        return [
            variant
            for variant in self._variants
            if all(variant.options.get(name, label).casefold() == label for name, label in wanted)
        ]

    def relaxed(self, asked: Selection, preferences: Sequence[str]) -> Selection:
        """What is left once a variant fits. Options that are not among `preferences` go first."""
        names = {name.casefold(): name for name in self.labels}
        labels = {name.casefold(): label.casefold() for name, label in asked.items()}
        ranked = dict.fromkeys([*map(str.casefold, preferences), *labels])
        kept = {names[key]: labels[key] for key in ranked if key in labels and key in names}
        while not self.fitting(kept):
            kept.popitem()
        order = (names.get(key) for key in labels)
        return {name: self.labels[name][kept[name]] for name in order if name in kept}
