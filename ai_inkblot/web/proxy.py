"""Serving through a proxy or tunnel: the address that it gives the server, and who is behind it."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from ai_inkblot.errors import InkblotError

_Network = ipaddress.IPv4Network | ipaddress.IPv6Network
_Ip = ipaddress.IPv4Address | ipaddress.IPv6Address
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Proxy:
    url: str  # As a browser writes it in an Origin.
    networks: tuple[_Network, ...] = ()  # Where the proxies are. With none, there is one, on this computer.

    @property
    def hostname(self) -> str:
        return urlsplit(self.url).hostname or ""

    def client(self, peer: str, forwarded: Iterable[str]) -> str:
        """Each proxy adds its own client to X-Forwarded-For, and whatever comes before that may be made up."""
        address = _ip(peer)
        is_proxy = address is not None and (self._is_listed(address) if self.networks else address.is_loopback)
        for entry in reversed(",".join(forwarded).split(",")):
            if not is_proxy or (earlier := _ip(entry)) is None:
                break
            address, is_proxy = earlier, self._is_listed(earlier)
        if isinstance(address, ipaddress.IPv6Address):  # One subscriber has a whole /64.
            return str(ipaddress.ip_network((address, 64), strict=False))
        return str(address or peer)

    def _is_listed(self, address: _Ip) -> bool:
        return any(address in network for network in self.networks)


def proxy_at(url: str, networks: Iterable[str] = ()) -> Proxy:
    try:
        parts = urlsplit(url.strip() if "://" in url else f"https://{url.strip()}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if parts.scheme not in _USUAL_PORTS or not re.fullmatch(r"[\w.:-]+", host) or parts.username or port == 0:
            raise ValueError
    except ValueError:
        raise InkblotError(f"--public-url cannot be {url[:80]!r}; write it like https://party.example") from None
    origin = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}"
    origin += f":{port}" if port not in (None, _USUAL_PORTS[parts.scheme]) else ""
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise InkblotError(f"The server needs a host name to itself, with no path; give --public-url {origin}")
    try:
        return Proxy(origin, tuple(ipaddress.ip_network(network, strict=False) for network in networks))
    except ValueError:
        raise InkblotError("--proxy needs an IP address or a network; write it like 10.0.0.5 or 10.0.0.0/24.") from None


def _ip(text: str) -> _Ip | None:
    """Some proxies add the port."""
    try:
        address = ipaddress.ip_address(re.sub(r"^\[(.*)](:\d+)?$|^([\d.]+):\d+$", r"\1\3", text.strip()))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
