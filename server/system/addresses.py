"""Network addresses, as clients are told apart by them."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

_SUBSCRIBER_BITS = 56
"""An IPv6 customer is usually given all the addresses that share this many."""


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, as in `192.0.2.1:4711` or `[2001:db8::1]:4711`."""
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def client_address(address: IPv4Address | IPv6Address) -> str:
    return str(address if address.version == 4 else IPv6Network((int(address), _SUBSCRIBER_BITS), strict=False))


def typed_client_address(text: str) -> str | None:
    """It also reads what `client_address` writes."""
    address = parse_address(text.strip().removesuffix(f"/{_SUBSCRIBER_BITS}"))
    return None if address is None else client_address(address)
