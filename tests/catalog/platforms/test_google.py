"""Items that a feed withdraws. The feeds are model-written."""

import pytest

FEED = "id,item_group_id,title,link,image_link,price,color,expiration_date,pause\n"


@pytest.mark.parametrize(
    ("cells", "colors"),
    [
        ("2001-03-01T00:00-0800,", "Red"),
        ("31/03/2001,", "Red"),
        (",All.", "Red"),
        ("2999-03-01,ads", "Red, Blue"),
    ],
)
def test_an_expired_or_paused_variant_is_left_out(read, cells, colors):
    text = f"{FEED}1,T,Tee,/1,a,9 USD,Red,,\n2,T,Tee,/2,b,5 USD,Blue,{cells}"
    assert read(text)["Tee"].details == {"Color": colors}


def test_an_xml_item_is_withdrawn_too(shop):
    items = ["", "<g:pause>all</g:pause>", "<g:expiration_date>2001-03-01</g:expiration_date>"]
    body = "".join(
        f"<item><g:id>{n}</g:id><title>Tee</title>{x}</item>" for n, x in enumerate(items)
    )
    feed = f'<rss xmlns:g="http://base.google.com/ns/1.0"><channel>{body}</channel></rss>'
    assert shop.ids(feed) == ["0"]
    assert shop.ids(feed, columns={"published": "-"}) == ["0", "1", "2"]


def test_an_expiration_date_has_to_be_a_date(shop):
    assert "'soon'" in shop.refusal(f"{FEED}1,,Tee,/1,a,9 USD,Red,soon,")


def test_a_plain_sheet_s_expiry_date_withdraws_nothing(shop):
    assert shop.ids("id,title,price,expiration date\n1,Milk,2,2001-03-01") == ["1"]
