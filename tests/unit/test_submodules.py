import pytest

from bot.domain.submodules import Source, refusal, source

LIB = Source("https://github.com/acme/lib.git", "acme/lib")


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("../lib", LIB),
        ("../../acme/lib.git/", LIB),
        ("git@github.com:acme/lib.git", LIB),
        ("ssh://git@GitHub.com:22/acme/lib", LIB),
        ("git://github.com/acme/lib.git", LIB),
        ("http://me:password@github.com/acme/lib", LIB),
        ("git@example.com:group/sub/lib.git", Source("https://example.com/group/sub/lib.git")),
        ("https://github.com@example.com/acme/lib", Source("https://example.com/acme/lib")),
        ("https://github.com.example.com/acme/lib", Source("https://github.com.example.com/acme/lib")),
        ("https://github.com/acme/..", Source("https://github.com/acme/..")),
        ("/srv/lib.git", None),
        ("file:///srv/lib.git", None),
        ("ext::helper", None),
        ("--upload-pack=x", None),
        ("", None),
    ],
)
def test_only_a_repository_on_our_github_gets_a_name(url, expected):
    assert source(url, "https://github.com/acme/shop.git", "https://github.com") == expected


@pytest.mark.parametrize(
    ("ours", "sibling", "theirs", "allowed"),
    [
        ("private", "ACME/lib", "private", True),
        ("private", "acme/lib", "internal", True),
        ("public", "other/lib", "public", True),
        ("internal", "acme/lib", "private", False),
        ("public", "acme/lib", "internal", False),
        ("private", "other/lib", "private", False),
    ],
)
def test_content_never_reaches_a_more_open_repository(ours, sibling, theirs, allowed):
    assert (refusal("acme/shop", ours, sibling, theirs) is None) == allowed
