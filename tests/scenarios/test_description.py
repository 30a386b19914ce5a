"""The pull request's description, which has to be true of the commit that is on it."""

from tests.kit.agents import Act, plans, task
from tests.kit.github import as_read
from tests.kit.suite import FIX, TEST, with_tests

TEMPLATE = """\
## Description
<!-- What and why. -->
Please describe your change.

## How has this been tested?

## Checklist
- [ ] Docs are updated
- [ ] I read the guide
"""


def in_order(body, *parts):
    places = [as_read(body).index(each) for each in parts]
    return places == sorted(places)


async def test_it_tells_what_was_done_and_checked_and_stays_true_after_each_round(world):
    with_tests(world)
    world.agents.script("planner", plans(task("t1", title="Count from one"), summary="Totals are off by one."))
    usage = """echo '{"usage": {"input_tokens": 9, "output_tokens": 1, "cost_usd": 0.25}}'"""
    world.agents.script(
        "coder", Act(FIX | TEST | {"NOTES.md": "a\n"}, usage, {"status": "done", "summary": "It is 1."})
    )

    pull = await world.build()
    first = pull.sha[:7]
    assert in_order(
        pull.body,
        "Totals are off by one.",
        "Closes #1",
        "**Count from one** It is 1.",
        "| `shared.txt` |  | +1 -1 |",
        "| `tests/test_value.sh` | new | +1 -0 |",
        "| `NOTES.md` | new |",
        f"clean checkout of {first}",
        "(2 passed)",
        "**Proven.**",
        "**Low risk.**",
        "$0.25",
    )

    world.agents.script("coder", Act({"Dockerfile": "FROM scratch\n"}, f"rm tests/test_value.sh; {usage}"))
    await world.iterate(pull, "/feedback Ship it in an image")
    for part in (f"checkout of {pull.sha[:7]}", "(1 passed)", "No new tests", "High risk", "1 later round", "$0.50"):
        assert part in pull.body
    for stale in (first, "test_value", "Proven", "Low risk"):
        assert stale not in pull.body

    theirs = await pull.push({"README.md": "# Store\n"})
    await world.rests("awaiting_feedback")
    assert in_order(pull.body, "| `README.md` |", f"clean checkout of {theirs[:7]}", "| ❌ | test |", "`test_shop`")


async def test_what_people_write_under_the_templates_other_headings_is_kept(world):
    template = "## Description\n\n## Screenshots\nAdd some.\n\n## Risk\n\n## Release notes\nNone yet.\n"
    world.git.commit({".github/pull_request_template.md": template})
    pull = await world.build()
    shots = "#### Before\n![light](https://example.com/light.png)"
    pull.body = pull.body.replace("Add some.", shots).replace("None yet.", "Dark mode!").replace("\n", "\r\n")

    world.agents.script("coder", Act({"Dockerfile": "FROM scratch\n"}))
    await world.iterate(pull, "/feedback Ship it in an image")
    assert in_order(pull.body, "Ship it", f"## Screenshots\n\n{shots}\n\n## Risk", "High risk", "Dark mode!")
    assert [pull.body.count(each) for each in ("Add some.", "Low risk", "Requested by", "### Checks")] == [0, 0, 1, 1]


async def test_it_fills_the_template_and_keeps_what_people_tick_and_add(world):
    world.git.commit({".github/PULL_REQUEST_TEMPLATE.md": TEMPLATE})

    pull = await world.build()
    parts = "## Description", "A small change.", "Write part t1", "been tested?", "Nothing was verified", "## Checklist"
    assert in_order(pull.body, *parts, "- [ ] Docs are updated", "- [ ] I read the guide")
    assert "`.github/shipmate.yml`" in pull.body
    assert "Please describe" not in pull.body

    pull.body = f"Deploy on Monday.\n\n{pull.body.replace('[ ] Docs', '[x] Docs')}"
    await world.iterate(pull, "/feedback Add a footer")
    assert in_order(pull.body, "Deploy on Monday.", "Add a footer", "- [x] Docs are updated", "- [ ] I read the guide")
    assert pull.body.count("## Description") == 1


async def test_each_tick_stays_on_its_own_box_after_an_edit_in_the_browser(world):
    template = "## Checklist\n- [ ] Docs\n- [ ] Docs site\n\nMigrates?\n- [ ] Yes\n\nReversible?\n- [ ] Yes\n"
    world.git.commit({"pull_request_template.md": template})
    pull = await world.build()

    pull.body = pull.body.replace("[ ] Docs", "[x] Docs", 1).replace("[ ] Yes", "[x] Yes", 1).replace("\n", "\r\n")
    await world.iterate(pull, "/feedback Add a footer")

    boxes = [line for line in pull.body.splitlines() if line.startswith("- [")]
    assert boxes == ["- [x] Docs", "- [ ] Docs site", "- [x] Yes", "- [ ] Yes"]
