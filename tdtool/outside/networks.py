"""This computer's addresses, from the list of its interfaces. Nothing is sent to find them."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"docker|veth|virbr|^br-|vmnet|vbox|virtualbox|vmware|hyper-v|vpn|^u?tun|^tap|^wg|tailscale", re.I
)


@dataclass(frozen=True, slots=True)
class Network:
    address: str
    name: str
    remark: str = ""


THIS_COMPUTER = Network(LOOPBACK, "This computer only", "for a projector; phones cannot connect")


def networks() -> list[Network]:
    """The likeliest for a hall first. An address that the computer gave itself means that nothing is connected."""
    found = {
        each.ip: Network(each.ip, adapter.nice_name, _remark(adapter.nice_name, address))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        if not ((address := IPv4Address(each.ip)).is_loopback or address.is_link_local or address.is_unspecified)
    }
    return sorted([THIS_COMPUTER, *found.values()], key=lambda each: bool(each.remark))


def _remark(name: str, address: IPv4Address) -> str:
    if address.is_global:
        return "a public address: the whole internet may reach it"
    return "probably a VPN or a virtual network" if _VIRTUAL.search(name) else ""
