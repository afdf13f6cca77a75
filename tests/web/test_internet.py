"""Behind a proxy: a real Caddy on loopback, with TLS, and the headers of others."""

import os
import shutil
import socket
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from ai_inkblot import InkblotError
from ai_inkblot.web.addresses import Address
from ai_inkblot.web.limits import Rate
from ai_inkblot.web.proxy import proxy_at
from tests.web.pages import button, join, open_table
from tests.web.serving import eventually

CADDYFILE = """{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    storage file_system {folder}
    servers {{
        protocols h1 h2
    }}
}}
{url} {{
    bind 127.0.0.1
    tls internal
    {rules}
    reverse_proxy 127.0.0.1:{port}
}}
"""
WAKE_LOCK = """window.locks = 0; Object.defineProperty(navigator, "wakeLock", {value: {
    request: async () => (locks++, {release: () => locks--})}});"""


def behind(url):
    return Address("", (), ("localhost",), proxy_at(url))


def through(url, method, path, source="127.0.0.1", **options):
    """A request to the proxy, from one of the loopback addresses."""
    with httpx.Client(transport=httpx.HTTPTransport(verify=False, local_address=source), trust_env=False) as client:
        headers = {"host": url.removeprefix("https://"), **options.pop("headers", {})}
        address = url.replace("party.test", "127.0.0.1") + path
        return client.request(method, address, headers=headers, extensions={"sni_hostname": "party.test"}, **options)


@pytest.fixture
def proxied(serve, tmp_path):
    """Starts a server and its proxy, and gives the public address."""
    if not shutil.which("caddy"):
        stop = pytest.fail if os.environ.get("AI_INKBLOT_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("These tests need caddy on the PATH; on Debian, apt-get install caddy.")
    started = []

    def start(rules="", **limits):
        with socket.create_server(("127.0.0.1", 0)) as free:
            url = f"https://party.test:{free.getsockname()[1]}"
        port = serve(address=behind(url), **limits).port
        (tmp_path / "Caddyfile").write_text(
            CADDYFILE.format(folder=tmp_path / "caddy", url=url, port=port, rules=rules)
        )
        own = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        started.append(subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=own, stderr=subprocess.DEVNULL))

        def is_up():
            try:
                return through(url, "GET", "/api/games").is_success
            except httpx.TransportError:
                return False

        eventually(is_up)
        return url

    yield start
    for caddy in started:
        caddy.kill()
        caddy.wait()


def test_a_game_over_https_keeps_the_screen_awake(proxied, visit):
    host = visit(url := proxied(), ignore_https_errors=True)
    host.evaluate(WAKE_LOCK)
    table = open_table(host, "Ann")
    assert host.locator(".invitation a").get_attribute("href") == table == f"{url}/t/{table[-4:]}"
    guest = join(visit(table, ignore_https_errors=True), "Bo")
    button(host, "Add an AI player").click()
    assert host.evaluate("locks") == 0
    button(host, "Start the game").click()
    expect(guest.get_by_text("Table code")).to_be_hidden()
    host.wait_for_function("() => locks === 1")


def test_limits_count_the_real_client_whatever_it_claims(proxied):
    url = proxied(opens=Rate(1, 0.001))

    def opened(source, claim):
        headers = {"x-forwarded-for": claim, "origin": url}
        return through(url, "POST", "/api/tables", source, json={"game": "inkblot", "name": "A"}, headers=headers)

    tries = ("127.0.0.2", "10.0.0.1"), ("127.0.0.2", "10.0.0.2"), ("127.0.0.3", "127.0.0.2")
    assert [opened(*each).status_code for each in tries] == [200, 429, 200]


def test_a_page_says_when_its_websocket_is_stopped(proxied, visit):
    page = visit(proxied("respond /api/tables/*/socket 400"), ignore_https_errors=True)
    page.get_by_label("Your name").fill("Ann")
    button(page, "Open a table").click()
    expect(page.get_by_text("let your proxy pass WebSockets")).to_be_visible()


@pytest.mark.parametrize("host", ["party.example", "party.example:443", "127.0.0.1:8000"])
def test_only_the_public_pages_are_let_in_whichever_host_the_proxy_sends(serve, host):
    server = serve(address=behind("HTTPS://Party.Example:443/"))

    def opened(origin):
        return server.http.post(
            "/api/tables", json={"game": "inkblot", "name": "A"}, headers={"host": host, "origin": origin}
        )

    strangers = "https://other.example", "http://party.example", "https://party.example:8443", "null"
    assert [opened(origin).status_code for origin in strangers] == [403] * 4
    code = opened("https://party.example").json()["code"]
    invitation = server.http.get(f"/api/tables/{code}", headers={"host": host})
    assert invitation.json()["url"] == f"https://party.example/t/{code}"
    assert "wss://party.example" in invitation.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("networks", "peer", "forwarded", "client"),
    [
        ([], "127.0.0.1", ["6.6.6.6, 192.0.2.7"], "192.0.2.7"),
        ([], "127.0.0.1", ["6.6.6.6", "127.0.0.1"], "127.0.0.1"),
        ([], "192.168.0.9", ["6.6.6.6"], "192.168.0.9"),
        ([], "::ffff:127.0.0.1", ["192.0.2.7:5123"], "192.0.2.7"),
        ([], "::1", ["[2001:db8::7]:5123"], "2001:db8::/64"),
        ([], "127.0.0.1", ["6.6.6.6, nonsense"], "127.0.0.1"),
        (["10.0.0.0/24"], "10.0.0.2", ["6.6.6.6, 192.0.2.7, 10.0.0.3"], "192.0.2.7"),
        (["10.0.0.0/24"], "127.0.0.1", ["6.6.6.6"], "127.0.0.1"),
    ],
)
def test_only_a_proxy_is_believed(networks, peer, forwarded, client):
    assert proxy_at("party.example", networks).client(peer, forwarded) == client


@pytest.mark.parametrize("url", ["", "ftp://party.example", "https://party.example/ink", "https://a b", "https://x:y"])
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(InkblotError, match="--public-url"):
        proxy_at(url)
