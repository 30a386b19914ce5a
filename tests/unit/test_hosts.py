"""The address rules, as pure functions. Nothing here opens a connection."""

import pytest
from pydantic import TypeAdapter, ValidationError

from bot.domain.hosts import HostPattern, Reach, Target, off_limits

OWN = """
    127.0.0.1 127.255.0.9 0.0.0.0 0.1.2.3 :: ::1 169.254.169.254 fe80::1 fe80::1%eth0 224.0.0.1 ff02::1
    ::ffff:127.0.0.1 ::ffff:169.254.169.254 ::127.0.0.1 64:ff9b::a9fe:a9fe 2002:7f00:1::
    fd00:ec2::254 100.100.100.200 168.63.129.16
"""
OTHERS = "192.0.2.1 10.0.0.5 192.168.1.2 2001:db8::1 fd12::1 ::ffff:192.0.2.1 64:ff9b::c000:201"


@pytest.mark.parametrize("address", OWN.split())
def test_the_machine_its_link_and_its_cloud_are_off_limits(address):
    assert off_limits(address)


@pytest.mark.parametrize("address", OTHERS.split())
def test_other_addresses_are_not_since_a_mirror_may_be_private(address):
    assert not off_limits(address)


@pytest.mark.parametrize(
    ("pattern", "host", "port", "matches"),
    [
        ("example.com", "example.com", 443, True),
        ("example.com", "example.com", 80, True),
        ("example.com", "example.com", 22, False),
        ("example.com", "www.example.com", 443, False),
        ("example.com", "example.com.other.test", 443, False),
        ("example.com:8443", "example.com", 8443, True),
        ("example.com:8443", "example.com", 443, False),
        ("*.example.com", "a.b.example.com", 443, True),
        ("*.example.com", "example.com", 443, False),
        ("*.example.com", "badexample.com", 443, False),
        ("[2001:db8::1]:81", "2001:db8::1", 81, True),
    ],
)
def test_patterns(pattern, host, port, matches):
    assert Target(host, port).matches([pattern]) is matches


@pytest.mark.parametrize("target", [Target("a.test", 443), Target("a.test", 8080), Target("2001:db8::1", 81)])
def test_a_remembered_host_matches_itself_and_no_other_port(target):
    assert target.matches([str(target)])
    assert not Target(target.host, 22).matches([str(target)])


@pytest.mark.parametrize("text", ["", "*", "https://a.test", "a.test/path", "a.*.test", "a.test:0", "a.test:65536"])
def test_a_bad_pattern_is_told_how_to_be_written(text):
    with pytest.raises(ValidationError, match="with no scheme or path"):
        TypeAdapter(HostPattern).validate_python(text)


def test_a_pattern_may_be_written_in_any_case():
    assert TypeAdapter(HostPattern).validate_python("Packages.Example.com") == "packages.example.com"


def test_only_the_operator_opens_a_port_of_the_servers_loopback():
    named = ["localhost:5432", "127.0.0.1:6379", "localhost", "a.test:81"]
    assert Reach(named, learnt=["localhost:22"], anywhere=True).local_ports == [5432, 6379]
