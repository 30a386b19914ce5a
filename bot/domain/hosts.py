"""Which hosts a sandbox may reach."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Annotated

from pydantic import AfterValidator

PATTERN = re.compile(r"(?P<host>(?:\*\.)?[a-z0-9_][a-z0-9_.-]*|\[[0-9a-f:.]+\])(?::(?P<port>\d{1,5}))?")
WEB_PORTS = (80, 443)
LOOPBACK = ("localhost", "127.0.0.1")
# Beside link-local ones, these serve a cloud machine's own credentials.
METADATA = [ip_network(each) for each in ("fd00:ec2::/32", "100.100.100.200/32", "168.63.129.16/32")]


def _pattern(text: str) -> str:
    found = PATTERN.fullmatch(text := text.lower())
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        raise ValueError("write a host as `example.com`, `*.example.com` or `example.com:8443`, with no scheme or path")
    return text


HostPattern = Annotated[str, AfterValidator(_pattern)]


@dataclass(frozen=True, order=True)
class Target:
    host: str
    port: int

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port in WEB_PORTS else f"{host}:{self.port}"

    def matches(self, patterns: Collection[str]) -> bool:
        """A pattern with no port stands for the web's two."""
        for found in filter(None, map(PATTERN.fullmatch, patterns)):
            host, ports = found["host"].strip("[]"), [int(found["port"])] if found["port"] else WEB_PORTS
            if self.port in ports and (self.host == host or (host.startswith("*.") and self.host.endswith(host[1:]))):
                return True
        return False


@dataclass(frozen=True)
class Reach:
    named: Collection[str] = ()
    """By the operator, who may name any address."""
    learnt: Collection[str] = ()
    anywhere: bool = False

    @property
    def local_ports(self) -> list[int]:
        """Ports of the host's own loopback that the operator named. They appear on the sandbox's."""
        found = filter(None, map(PATTERN.fullmatch, self.named))
        return [int(each["port"]) for each in found if each["host"] in LOOPBACK and each["port"]]


def off_limits(address: str) -> bool:
    """Whether an address is the machine itself, its link, or its cloud's metadata, in any spelling."""
    found = ip_address(address.partition("%")[0])
    if isinstance(found, IPv6Address):
        found = found.ipv4_mapped or found.sixtofour or found
        if any(found in ip_network(each) for each in ("64:ff9b::/96", "::/96")):
            found = ip_address(int(found) & 0xFFFFFFFF)
    own = found.is_loopback or found.is_link_local or found.is_multicast or found in ip_network("0.0.0.0/8")
    return own or any(found in each for each in METADATA)
