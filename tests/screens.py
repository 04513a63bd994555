"""What every page must pass in the browser."""

PHONE, PAPER, LAPTOP = 360, 680, 1100  # pixels; an A4 sheet within its margins is the second
_TOO_WIDE = "boxes => boxes.filter(b => b.scrollWidth > b.clientWidth).map(b => b.innerText)"


def check(page):
    """Only a table on a phone may scroll sideways, and axe-core finds nothing grave."""
    page.set_viewport_size({"width": PHONE, "height": 800})
    assert page.locator("html").evaluate_all(_TOO_WIDE) == []
    assert grave_findings(page) == []
    for media, width in (("print", PAPER), ("screen", LAPTOP)):
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator("html, .scroll").evaluate_all(_TOO_WIDE) == []


def grave_findings(page):
    from axe_playwright_python.sync_playwright import Axe

    return [
        (finding["id"], finding["nodes"][0]["html"][:200])
        for finding in Axe().run(page).response["violations"]
        if finding["impact"] in ("serious", "critical")
    ]
