"""`shipmate secret`: encrypted at rest, read by the configuration, and kept through a change of key."""

VALUE = "made-up value = with spaces\nand a second line"


def on_disk(home):
    return b"".join(each.read_bytes() for each in home.rglob("*") if each.is_file())


async def test_a_secret_reaches_its_gate_after_a_change_of_key_and_is_never_shown(world, terminal, shop):
    gate = f'printf %s "$KEY" | tee {world.scratch}/seen'
    shipmate = terminal.alone(repos={str(shop.path): {"gate_secrets": {"KEY": "${PAY_KEY}"}, "gates": {"test": gate}}})
    key = world.server.home / "secret.key"
    await shipmate("secret", "set", "PAY_KEY", stdin="the first value")
    await shipmate("secret", "set", "PAY_KEY", stdin=f"{VALUE}\n")
    old_key = key.read_bytes()

    await shipmate("secret", "rotate-key")
    run = await shipmate.builds(shop)

    assert (world.scratch / "seen").read_text() == VALUE
    assert (await shipmate("secret", "list")).out == "PAY_KEY\n"
    assert "made-up value" not in (await shipmate("logs", run["id"])).out
    assert b"made-up value" not in on_disk(world.server.home)
    assert old_key.strip() not in on_disk(world.server.home)
    assert key.stat().st_mode & 0o777 == 0o600
    audited = world.server.query("SELECT action, place FROM audit WHERE action LIKE 'secret%'")
    assert audited == [("secret set", "PAY_KEY"), ("secret set", "PAY_KEY"), ("secret rotate-key", "")]


async def test_a_lost_key_is_not_papered_over(world, terminal):
    shipmate, key = terminal.alone(), world.server.home / "secret.key"
    await shipmate("secret", "set", "ONE", stdin="made-up value")
    key.rename(kept := world.folder / "kept.key")

    for command in (["secret", "set", "TWO"], ["secret", "rotate-key"], ["serve"]):
        assert "Restore that file" in (await shipmate(*command, stdin="another", status=2)).err

    assert not key.exists()
    kept.rename(key)
    await shipmate("secret", "delete", "ONE")
    assert "no secret `ONE`" in (await shipmate("secret", "delete", "ONE", status=2)).err


async def test_what_no_variable_could_hold_is_refused(terminal):
    shipmate = terminal.alone()

    for name, value, said in [("a-b", "x", "named like"), ("A", "\n", "empty"), ("A", "\udcff", "UTF-8")]:
        assert said in (await shipmate("secret", "set", name, stdin=value, status=2)).err

    assert (await shipmate("secret", "list")).out == ""
