"""Where the server listens, and the address to give to other people."""

import errno
import ipaddress
import re
import socket
from dataclasses import dataclass

import ifaddr

from ai_inkblot.errors import InkblotError
from ai_inkblot.web.proxy import Proxy

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
# Containers, virtual machines and tunnels, which a phone in the room cannot reach.
_VIRTUAL = re.compile("docker|podman|lx[cd]|cni|br-|bridge|veth|vir|vm|vbox|hyper-v|u?tun|tap|wg|tailscale|zt", re.I)


@dataclass(frozen=True)
class Address:
    own_url: str
    shared_urls: tuple[str, ...]  # Best first, and none if only this computer can connect.
    names: tuple[str, ...]
    proxy: Proxy | None = None


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first, read from its interfaces without sending a packet."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.match(adapter.nice_name))
        for address in (ipaddress.ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not address.is_loopback and not address.is_link_local:
                is_homely = str(address).startswith("192.168.")
                ranked.append((is_virtual, not address.is_private, not is_homely, str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def address_of(host: str, bound: str, port: int, proxy: Proxy | None = None) -> Address:
    """For a server that was asked to listen on `host`, and got the IP address `bound`."""
    listening = ipaddress.ip_address(bound)
    shared = lan_addresses() if listening.is_unspecified else [] if listening.is_loopback else [host]
    own = host if not listening.is_unspecified else LOOPBACK if listening.version == 4 else "::1"
    machine = socket.gethostname()
    names = ("localhost", host, machine, f"{machine.partition('.')[0]}.local")
    return Address(_url(own, port), tuple(_url(each, port) for each in shared), names, proxy)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=1024, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
        )
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            raise InkblotError(f"Port {port} is in use or not allowed; choose another with --port.") from None
        raise InkblotError(f"Cannot listen on {host}; give --host one of this computer's addresses.") from None
    # Connections inherit this. Without it, the second of two small messages can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
