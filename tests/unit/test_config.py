"""The operator's file, as people write and save it."""

import pytest

from bot.config.operator import Config, load
from bot.domain.values import Problem

GITHUB = '[github]\napp_id = 1\nprivate_key_path = "app.pem"\n'
WRITTEN = '# Café\n[server]\nport = 80\n\n[repos."acme/shop"]\nsetup = """\necho déjà\necho vu"""\n'


def loaded(home, content, **environ):
    (home / "config.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load(home, environ)


def test_no_file_and_an_empty_file_give_the_defaults(tmp_path):
    assert load(tmp_path, {}) == loaded(tmp_path, "") == Config()
    assert (Config().server.port, Config().sandbox.backend) == (3847, "bubblewrap")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_it_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    config = loaded(tmp_path, WRITTEN.replace("\n", newline).encode(encoding))
    assert (config.server.port, config.repos["acme/shop"].setup) == (80, "echo déjà\necho vu")


def test_variables_are_read_once_and_are_never_toml(tmp_path):
    text = '[server]\nport = "${PORT}"\n[agents.mine]\ncommand = "a"\nargs = ["-${ODD}-", "$${ODD}", "$ODD"]'
    config = loaded(tmp_path, text, PORT="80", ODD='"\n${PORT}\\1')
    assert config.server.port == 80
    assert config.agents["mine"].args == ['-"\n${PORT}\\1-', "${ODD}", "$ODD"]


MISTAKES = {
    "a table": ("[sever]", "`sever` is not a setting. Did you mean `server`?"),
    "a key": ("[execution]\nmax_paralel = 2", "`execution.max_paralel` is not a setting. Did you mean `max_parallel`?"),
    "a key of an optional table": (GITHUB + 'webhook_secrt = "a"', "Did you mean `webhook_secret`?"),
    "an agent's key": ('[agents.mine]\ncomand = "a"', "`agents.mine.comand` is not a setting. Did you mean `command`?"),
    "a gate's key": ('[repos."a/b".gates.test]\nrun = "a"\ntimeout = 1', "Did you mean `timeout_seconds`?"),
    "a key like no other": ("[server]\nzzz = 1", "The keys here are host, port"),
    "a value out of range": ("[execution]\nmax_runs = 0", "`execution.max_runs`: Input should be greater than 0"),
    "a value for a table": ("server = 1", "`server`: Input should be keys with values"),
    "an empty command": ('[repos."a/b"]\nsetup = ""', "`repos.a/b.setup`: It must not be empty"),
    "a key twice": ("[server]\nport = 1\nport = 2\n", "line 3"),
    "broken TOML": ("[server\n", "line 1"),
    "an unset variable": ('[server]\nhost = "${NOWHERE}"', "`NOWHERE`, which is not set"),
    "an unknown agent": ('[roles]\ncoder = "claude"', "The nearest is `claude-code`"),
    "an agent with no command": ("[agents.mine]", "`agents.mine` needs a `command`"),
    "a relative folder": ('[sandbox]\nread = ["tools"]', "must be an absolute path"),
    "a prefix that git refuses": ('[execution]\nbranch_prefix = "a..b/"', "`execution.branch_prefix`"),
    "half of an Enterprise server": (GITHUB + 'api_url = "https://git.example/api"', "set graphql_url and web_url"),
    "UTF-16": (WRITTEN.encode("utf-16"), "Save it as UTF-8"),
    "Windows-1252": (WRITTEN.encode("cp1252"), "Save it as UTF-8"),
}


@pytest.mark.parametrize(("content", "said"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named_with_its_file(tmp_path, content, said):
    with pytest.raises(Problem) as raised:
        loaded(tmp_path, content)
    assert said in raised.value.text
    assert "config.toml" in raised.value.text


def test_an_error_never_shows_a_value(tmp_path):
    with pytest.raises(Problem) as raised:
        loaded(tmp_path, GITHUB + 'webhook_secrt = "${KEY}"\napi_url = "${KEY}"', KEY="made-up-secret")
    assert "made-up-secret" not in raised.value.text
