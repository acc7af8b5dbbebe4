"""Which statuses leave a row out."""

from pathlib import Path

import pytest

from verbatim.catalog.mapping.status import UNPUBLISHED

TABLE = "id,title,status\n1,Hat,active\n2,Cap,{}\n"


@pytest.mark.parametrize("status", ["0", "0.0", "FALSE", "Pending", "inactive", "not_published"])
def test_a_row_that_is_not_for_sale_is_left_out_and_noted(shop, status):
    assert shop.ids(TABLE.format(status)) == ["1"]
    assert shop.report.notes[-1].startswith("left out for the status")
    assert shop.ids(TABLE.format(status), columns={"published": "-"}) == ["1", "2"]


@pytest.mark.parametrize("status", ["", "1", "sold out", "new", "2", "-1"])
def test_any_other_row_stays_and_a_shop_s_own_code_is_noted(shop, status):
    assert shop.ids(TABLE.format(status)) == ["1", "2"]
    assert shop.report.notes[-1].startswith("kept, though") == (status in ("2", "-1"))


def test_the_manual_lists_every_status():
    manual = (Path(__file__).parents[3] / "docs" / "catalogs.md").read_text(encoding="utf-8")
    assert [status for status in UNPUBLISHED if f"`{status}`" not in manual] == []


@pytest.mark.parametrize("status", ["Scheduled", "future", "EXPIRED"])
def test_what_is_not_yet_or_no_longer_on_show_is_left_out(shop, status):
    assert shop.ids(f"id,title,status\n1,Hat,active\n2,Cap,{status}") == ["1"]
