"""Where a caller is, and where others can reach this server."""

from functools import cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

import ifaddr
from starlette.requests import HTTPConnection
from starlette.types import Scope

from hearts.web.settings import SiteSettings


def client_address(connection: HTTPConnection) -> str:
    return address_of(connection.scope)


def address_of(scope: Scope) -> str:
    """The caller's address for limits; for IPv6, the /64 that one home is given."""
    host: str = client[0] if (client := scope.get("client")) else ""
    address = _parse(host) if ":" in host else None
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host


def is_loopback(host: str) -> bool:
    address = _parse(host)
    return address.is_loopback if address else host == "localhost"


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@cache
def network_hosts(listening_on: str) -> list[str]:
    """The addresses that others can open, a home network's first."""
    if is_loopback(listening_on):
        return []
    if (address := _parse(listening_on)) is None or not address.is_unspecified:
        return [listening_on]
    own = [IPv4Address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4]
    usable = [str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def shared_origin(connection: HTTPConnection) -> str:
    """The site's address for links that others will open: never `localhost` if there is better."""
    settings: SiteSettings = connection.app.state.site.settings
    url = connection.base_url
    if settings.public_url:
        return settings.public_url
    # A call to `localhost` that arrives at another address has come through a published port.
    arrived_at = (connection.scope.get("server") or [""])[0]
    is_local = is_loopback(url.hostname or "") and is_loopback(arrived_at.removeprefix("::ffff:"))
    if is_local and not settings.container and (hosts := network_hosts(settings.host)):
        return origin(hosts[0], url.port or 80)
    return str(url).rstrip("/")


def _parse(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
