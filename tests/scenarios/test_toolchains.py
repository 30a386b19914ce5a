"""The operator's toolchains, as a program in the sandbox finds them."""

from tests.kit.agents import Act
from tests.kit.homes import lay_out

SECRET = "made-up-credential"
NODE = ".nvm/versions/node/v22.3.0"
TOOLS = {
    f"{NODE}/bin/node": 'cat "${0%/*}/../lib/version"',
    f"{NODE}/lib/version": "node 22\n",
    ".pyenv/shims/python": 'exec "$PYENV_ROOT/versions/$(cat "$PYENV_ROOT/version")/bin/python"',
    ".pyenv/version": "3.12.1",
    ".pyenv/versions/3.12.1/bin/python": "echo python 3.12",
    ".cargo/bin/cargo": 'cat "$RUSTUP_HOME/toolchains/stable/version"',
    ".rustup/toolchains/stable/version": "cargo stable\n",
    ".local/bin/ruff": "-> ../share/uv/tools/ruff/bin/ruff",
    ".local/share/uv/tools/ruff/bin/ruff": "echo ruff",
    ".local/share/uv/tools/ruff/pyvenv.cfg": "",
    ".local/share/uv/python/cpython-3.99.0/bin/python3.99": "echo python 3.99",
    ".local/share/mise/shims/deno": 'grep -h deno ../mise.toml "$MISE_DATA_DIR/installs/deno/2/version"',
    ".local/share/mise/installs/deno/2/version": "deno 2\n",
    ".config/mise/config.toml": f'[tools]\ndeno = "2"\n[env]\nKEY = "{SECRET}"\n',
    "shop/bin/deploy": "echo deploy",
    "shop/.git/HEAD": "",
}
PRIVATE = f"""
    {NODE}/etc/npmrc .pyenv/versions/3.12.1/pip.conf .cargo/credentials.toml .cargo/config.toml .npmrc .ssh/id_ed25519
    .local/share/uv/credentials/credentials.toml .local/share/uv/tools/ruff/pip.conf shop/lib/keys.rb shop/.env
"""


async def test_toolchains_under_the_home_folder_work_and_show_no_credentials(world):
    server = world.configure()
    home = lay_out(server.user_home, TOOLS | dict.fromkeys(PRIVATE.split(), SECRET))
    server.env["PATH"] += f":{home}/shop/bin"
    versions = "{ node && python && cargo && ruff && python3.99 && deno && deploy; }"
    world.settings(setup=f"{versions} >installed", gates={"test": f"{versions} | diff - installed"})
    look = f"grep -rs {SECRET} {home} ../mise.toml >found; touch {home}/.pyenv/shims/git {home}/.local/bin/git 2>wrote"
    world.agents.script("coder", Act(sh=f"{versions} >t1.txt; {look}"))

    pull = await world.build()

    said = ["node 22", "python 3.12", "cargo stable", "ruff", "python 3.99", '"deno" = ["2"]', "deno 2", "deploy"]
    assert world.git.read(pull.head, "t1.txt").decode().splitlines() == said
    assert world.git.read(pull.head, "found") == b""
    assert world.git.read(pull.head, "wrote").count(b"Read-only file system") == 2

    (home / ".pyenv/versions/3.12.1/pip.conf").unlink()
    lay_out(home, {f"{NODE}/.npmrc": SECRET})
    assert world.git.read((await world.build()).head, "found") == b""


async def test_a_missing_tool_is_found_once_sandbox_read_names_it(world):
    kit = lay_out(world.folder / "kit", {"bin/compile": "true"})
    server = world.configure()
    world.settings(setup=f"{kit}/bin/compile")

    await world.rests("paused", issue := await world.begin())
    await world.hears(issue, "`sandbox.read`")

    await world.quiet()
    await server.stop()
    await world.configure(sandbox={"read": [str(world.folder)]}).start()
    world.agents.script("coder", Act(sh=f"find {server.home} >t1.txt"))
    await issue.comment("/resume")
    run = await world.rests("awaiting_feedback")
    assert world.git.read(run["branch"], "t1.txt").decode() == f"{server.home}\n", "the server's own files stay hidden"


async def test_programs_run_as_an_ordinary_user_whose_home_is_the_sandboxs(world):
    who = 'id -u; id -un; id -gn; echo "$USER"; getent passwd "$USER" | cut -d: -f6; echo ~; cut -d: -f1 /etc/passwd'
    world.agents.script("coder", Act(sh=f"{{ {who}; }} >t1.txt"))

    pull = await world.build()

    expected = ["1000", *["shipmate"] * 3, *["/shipmate/home"] * 2, "shipmate", "nobody"]
    assert world.git.read(pull.head, "t1.txt").decode().split() == expected


async def test_with_no_sandbox_toolchains_are_found_all_the_same(world):
    server = world.configure()
    server.config["sandbox"] = {"backend": "none"}
    lay_out(server.user_home, TOOLS)
    world.agents.script("coder", Act(sh="{ node; cargo; } >t1.txt"))

    assert world.git.read((await world.build()).head, "t1.txt") == b"node 22\ncargo stable\n"


async def test_a_login_stays_hidden_from_gates_in_a_folder_that_is_shown(world):
    server = world.configure()
    logins = dict.fromkeys((".claude/.credentials.json", ".local/share/opencode/auth.json"), SECRET)
    home = lay_out(server.user_home, logins | {".local/share/notes": "shown"})
    world.configure(sandbox={"read": [str(home)]})
    files = " ".join(str(home / name) for name in (*logins, ".local/share/notes"))
    world.settings(gates={"test": f"cat {files} >{world.scratch}/seen"})

    await world.build()

    assert (world.scratch / "seen").read_text() == "shown"
