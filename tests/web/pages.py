"""Using the page as a person does."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def tap(page, control):
    """A tap of its own, too long after the last to be taken for half of a double tap."""
    page.wait_for_timeout(500)
    control.tap()


def open_table(page, name):
    """From the front door. Returns the table's address."""
    page.get_by_label("Your name").fill(name)
    button(page, "Open a table").click()
    expect(page.get_by_text("Table code")).to_be_visible()
    return page.url


def join(page, name):
    """From a table's address."""
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(button(page, "Rules")).to_be_visible()
    return page


def page_of(visit, server, client):
    """A page in the place that a `Client` holds."""
    page = visit(server.url)
    place = {"key": client.key, "name": client.you["name"]}
    page.evaluate(
        "([name, place]) => sessionStorage.setItem(name, JSON.stringify(place))", [f"place {client.code}", place]
    )
    page.goto(f"{server.url}/t/{client.code}")
    expect(button(page, "Rules")).to_be_visible()
    return page


def assert_usable(page):
    """Nothing sticks out sideways, and every control has a name and is large enough for a finger."""
    faults = page.evaluate(
        """() => [...document.querySelectorAll("#page *")].flatMap((each) => {
          const box = each.getBoundingClientRect();
          if (!box.width || each.closest(".unseen, .card")) return [];
          const isControl = each.matches("button, input, select, summary, a.button");
          const name = each.ariaLabel || each.labels?.[0]?.textContent || each.textContent;
          const isBad = (box.right > innerWidth + 1 && !each.closest(".suggestions")) ||
            (isControl && (Math.min(box.width, box.height) < 42 || !name));
          return isBad ? [each.outerHTML.slice(0, 120)] : [];
        })"""
    )
    assert not faults, faults
