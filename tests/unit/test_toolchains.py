from pathlib import Path

import pytest

from bot.adapters.sandboxes.toolchains import Toolchains, credentials_in
from tests.kit.homes import lay_out


def survey(home, files, path="/bin", **environ):
    """`~` is the home folder. Files that are only named are empty."""
    lay_out(home, files if isinstance(files, dict) else dict.fromkeys(files.split(), ""))
    given = {"HOME": "~", "PATH": path, **environ}
    return Toolchains({name: value.replace("~", str(home)) for name, value in given.items()})


def below(home, paths):
    return [str(each.relative_to(home)) for each in map(Path, paths) if each.is_relative_to(home)]


@pytest.mark.parametrize(
    ("files", "folder", "shown"),
    [
        pytest.param("p/bin/a p/lib/a p/.git/HEAD", "p/bin", "p/bin", id="a project"),
        pytest.param("p/bin/a p/lib/a p/Gemfile", "p/bin", "p/bin", id="a project outside git"),
        pytest.param("p/api/bin/a p/api/lib/a p/.git", "p/api/bin", "p/api/bin", id="part of a monorepo"),
        pytest.param("p/a p/.git/HEAD", "p", "", id="a project's top"),
        pytest.param("p/.venv/bin/a p/.venv/pyvenv.cfg p/.git", "p/.venv/bin", "p/.venv", id="a project's venv"),
        pytest.param("p/bin/a p/pyvenv.cfg p/.git", "p/bin", "p/bin", id="a project that is its own venv"),
        pytest.param("p/node_modules/.bin/a p/.git", "p/node_modules/.bin", "p/node_modules", id="node_modules"),
        pytest.param("t/bin/a t/lib/a t/var/db t/notes", "t/bin", "t/bin t/lib", id="a plain prefix"),
        pytest.param("t/bin/a t/lib/a .git/HEAD", "t/bin", "t/bin t/lib", id="a home that is kept in git"),
        pytest.param("c/bin/a c/conda-meta/a", "c/bin", "c", id="conda"),
        pytest.param("sdk/bin/go sdk/pkg/tool/a sdk/src/a", "sdk/bin", "sdk", id="Go"),
        pytest.param("r/shims/a r/versions/a r/.git/HEAD", "r/shims", "r/shims r/versions", id="rbenv"),
        pytest.param("bin/a lib/a", "bin", "bin", id="the home's own bin"),
        pytest.param(".local/bin/a .local/lib/a .local/share/keyring", ".local/bin", ".local/bin", id="~/.local"),
        pytest.param("a", "", "", id="the home itself"),
        pytest.param("a", "gone/bin", "", id="a folder that is not there"),
    ],
)
def test_what_a_folder_on_path_shows(tmp_path, files, folder, shown):
    assert sorted(below(tmp_path, survey(tmp_path, files, f"~/{folder}").shown)) == shown.split()


def test_links_on_path_show_their_programs_and_no_more(tmp_path):
    files = {"p/bin/tool": "", "p/lib/a": "", "p/.git": "", "t/bin/real": "", "t/lib/a": "", ".netrc": ""}
    links = {"tool": "../p/bin/tool", "far": "../links/near", "loop": "loop", "data": "../.netrc", "up": ".."}
    files |= {f"bin/{name}": f"-> {target}" for name, target in links.items()} | {"links/near": "-> ../t/bin/real"}

    shown = below(tmp_path, survey(tmp_path, files, "~/bin").shown)

    assert {each for each in shown if not each.startswith("bin")} == {"p/bin/tool", "links/near", "t/bin", "t/lib"}


def test_a_link_to_the_home_folder_shows_nothing(tmp_path):
    assert not below(tmp_path, survey(tmp_path, {"tools": "-> ."}, "~/tools").shown)


@pytest.mark.parametrize(
    ("aliases", "chosen"),
    [
        ({}, "v22.10.0"),
        ({"default": "node"}, "v22.10.0"),
        ({"default": "20\n"}, "v20.1.0"),
        ({"default": "v22.1"}, "v22.1.0"),
        ({"default": "lts/*", "lts/*": "lts/iron", "lts/iron": "v20.1.0"}, "v20.1.0"),
        ({"default": "a", "a": "default"}, "v22.10.0"),
        ({"default": "system"}, None),
    ],
)
def test_nvms_default_is_on_path(tmp_path, aliases, chosen):
    files = {f".nvm/versions/node/{each}/bin/node": "" for each in ("v9.0.0", "v20.1.0", "v22.1.0", "v22.10.0")}
    found = survey(tmp_path, files | {f".nvm/alias/{name}": text for name, text in aliases.items()})
    assert below(tmp_path, found.env["PATH"].split(":")) == ([f".nvm/versions/node/{chosen}/bin"] if chosen else [])


def test_what_path_lacks_goes_after_the_operators_choices_and_before_the_system(tmp_path):
    files = ".pyenv/shims/a .cargo/bin/a .local/share/uv/python/cpython-3.12.1/bin/a"
    path = survey(tmp_path, files, "~/mine:.::/bin:~/.cargo/bin").env["PATH"].replace(str(tmp_path), "~")
    assert path.startswith("~/mine:~/.pyenv/shims:/bin:~/.cargo/bin:~/.local/share/uv/python/cpython-3.12.1/bin")


def test_a_manager_is_found_where_its_variable_says_and_keeps_its_cache_elsewhere(tmp_path):
    files = "rust/toolchains/a crates/bin/cargo crates/credentials.toml"
    found = survey(tmp_path, files, RUSTUP_HOME="~/rust", CARGO_HOME="~/crates", PYENV_ROOT="~/gone", TOKEN="a")
    assert sorted(below(tmp_path, found.shown)) == ["crates/bin", "rust"]
    assert found.env.keys() == {"PATH", "RUSTUP_HOME"}


@pytest.mark.parametrize(
    ("config", "passed_on"),
    [
        ('[tools]\nnode = "22"\n[env]\nKEY = "a"', '"node" = ["22"]\n'),
        ('[tools]\n"npm:a" = ["1", { version = "2", token = "a" }]', '"npm:a" = ["1", "2"]\n'),
        ("tools = 3", ""),
        ("not toml", ""),
    ],
)
def test_only_versions_are_taken_from_mises_settings(tmp_path, config, passed_on):
    found = survey(tmp_path, {".local/share/mise/shims/a": "", ".config/mise/config.toml": config})
    assert found.defaults == {"mise.toml": f"[tools]\n{passed_on}"}


def test_asdf_keeps_its_default_versions_and_loses_its_credentials(tmp_path):
    npmrc = ".asdf/installs/nodejs/22.1.0/etc/npmrc"
    found = survey(tmp_path, {".asdf/shims/node": "", npmrc: "", ".tool-versions": "nodejs 22.1.0\n"})
    assert found.defaults == {".tool-versions": "nodejs 22.1.0\n"}
    assert below(tmp_path, credentials_in(found.prefixes)) == [npmrc]


def test_the_certificates_that_the_server_trusts_are_shown(tmp_path):
    found = survey(tmp_path, "ca/ca.pem ca/ca.key", SSL_CERT_FILE="~/ca/ca.pem", SSL_CERT_DIR="~")
    assert below(tmp_path, found.shown) == ["ca/ca.pem"]
