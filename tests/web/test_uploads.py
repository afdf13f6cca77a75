"""The host's own file, on a phone."""

from playwright.sync_api import expect

from ai_inkblot.web.truth.game import TruthGame
from tests.web.pages import assert_usable, page_of


def test_a_guessed_encoding_is_shown_and_can_be_overruled(serve, visit):
    server = serve(TruthGame())
    page = page_of(visit, server, server.open("Ann", "truth"))

    def upload(encoding):
        content = "question,answer\nWhich town hosts it?,Łomża\nIts token?,cube; chip\n".encode(encoding)
        page.get_by_label("Questions").set_input_files({"name": "q.csv", "mimeType": "text/csv", "buffer": content})

    upload("cp1250")
    expect(page.get_by_text("The file is not Unicode")).to_be_visible()
    expect(page.get_by_text("each part of “cube; chip” is taken as right")).to_be_visible()
    page.get_by_label("Encoding").select_option("cp1252")
    expect(page.locator("ol.bank")).to_contain_text("£om¿a")
    page.get_by_label("Encoding").select_option(label="Łomża (cp1250)")
    expect(page.locator("ol.bank")).to_contain_text("Łomża")
    assert_usable(page)
    upload("utf-8")
    expect(page.get_by_label("Encoding")).to_have_count(0)
