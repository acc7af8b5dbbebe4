"""A model gives the same scores at the start of a run as later."""

from verbatim.nlu.model.linear import Linear


def test_every_feature_is_found_whenever_it_is_first_asked_for(tmp_path):
    weights = {f"w {number * 2}": number for number in range(1, 3000)}
    lines = [f"{feature}\ta{weights[feature]}b-1\n" for feature in sorted(weights)]
    path = tmp_path / "model.txt"
    path.write_text("".join(["yes no\n", *lines]), encoding="utf-8")
    for order in (1, -1):
        model = Linear(path)
        for feature in ["!", *(f"w {number}" for number in range(6000)), "~"][::order]:
            expected = (weights[feature], -1) if feature in weights else (0, 0)
            assert model.scores([feature]) == expected
            assert (feature in model) == (feature in weights)
