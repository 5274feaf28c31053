"""The names and addresses at which this machine answers. Finding them contacts nothing."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

# Bridges and tunnels have private addresses too, but a phone on the Wi-Fi cannot reach them.
VIRTUAL_INTERFACES = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "vbox", "veth", "virbr", "vm", "wg")


def interfaces() -> list[tuple[str, str]]:
    """Each IPv4 address of this machine, after its interface's name."""
    adapters = ifaddr.get_adapters()
    return [(adapter.nice_name, ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]


def lan_addresses(found: Iterable[tuple[str, str]]) -> list[str]:
    """The addresses that another device might reach, the likeliest first."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, bool, bool]:
        name, address = interface
        virtual = name.lower().startswith(VIRTUAL_INTERFACES) or "virtual" in name.lower()
        return virtual, not IPv4Address(address).is_private, not address.startswith("192.168.")

    ranked = (IPv4Address(address) for _, address in sorted(found, key=unlikeliness))
    return [str(address) for address in ranked if not (address.is_loopback or address.is_link_local)]


def allowed_hosts(public_url: str) -> list[str]:
    machine = socket.gethostname().lower().removesuffix(".local")
    hosts = ["localhost", "127.0.0.1", "[::1]", machine, f"{machine}.local", *(address for _, address in interfaces())]
    if public := urlsplit(public_url).hostname:
        hosts.append(f"[{public}]" if ":" in public else public)
    return list(dict.fromkeys(hosts))
