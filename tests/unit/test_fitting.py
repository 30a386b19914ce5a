"""Long text is fitted to a limit, and what matters survives."""

from hypothesis import given
from hypothesis import strategies as st

from bot.domain.fitting import clip, fit_diff, fit_log, fit_thread, headline
from tests.unit.properties import seeded

long_texts = st.builds(str.__mul__, st.sampled_from(["a", "é ", "error\n", "\n", "ok\n\nFAIL"]), st.integers(0, 900))


def test_a_clipped_text_keeps_both_ends_and_counts_what_is_gone():
    start, note, end = clip(f"start{'-' * 5000}end", 500).split("\n")
    assert start.startswith("start")
    assert end.endswith("end")
    assert note == f"[… {5008 - len(start) - len(end):,} characters left out …]"


def test_a_headline_is_one_line():
    assert headline(" Add\n dark\tmode ", 72) == "Add dark mode"
    assert headline("Add dark mode", 10) == "Add dark…"
    assert "\n" not in headline("word " * 500, 1000)


def test_a_failure_deep_in_a_coloured_log_survives_with_the_last_lines():
    lines = [f"\x1b[32mok {number}\x1b[0m" for number in range(20_000)]
    lines[18_000:18_002] = ["\x1b[1;31mFAILED test_tax\x1b[0m", "  wanted 3, got 4"]
    fitted = fit_log("\r\n".join(lines), 2000)
    assert "[…]\nok 17999\nFAILED test_tax\n  wanted 3, got 4\n" in fitted
    assert fitted.endswith("ok 19998\nok 19999")
    assert "\x1b" not in fitted


def test_a_log_reads_as_a_terminal_left_it():
    assert fit_log("10%\r50%\r100%\r\n\x1b]0;title\x07done\0\n", 100) == "100%\ndone"


def test_a_diff_keeps_whole_files_in_order_and_names_the_rest():
    assert fit_diff({"b": "bbb", "lock": "x" * 100, "a": "a"}, 10) == ("bbba", ["lock"])


def test_a_thread_keeps_its_opening_and_its_latest_comments():
    fitted = fit_thread("The opening.", [f"comment {number}" for number in range(1000)], 1000).split("\n\n")
    assert fitted[:2] == ["The opening.", f"[… {1002 - len(fitted)} earlier comments left out …]"]
    assert fitted[-1] == "comment 999"


@seeded
@given(long_texts, st.integers(1, 2000))
def test_a_clip_is_within_the_limit_and_changes_only_what_is_over(text, limit):
    assert len(clip(text, limit)) <= limit
    assert (clip(text, limit) == text) is (len(text) <= limit)


@seeded
@given(st.lists(long_texts, max_size=6), st.integers(20, 3000))
def test_a_log_is_within_the_limit_and_ends_with_its_last_line(parts, limit):
    fitted = fit_log("\n".join([*parts, "the end"]), limit)
    assert len(fitted) <= limit
    assert fitted.endswith("the end")


@seeded
@given(long_texts, st.lists(long_texts, max_size=12), st.integers(400, 5000))
def test_a_thread_is_within_the_limit_and_whole_if_it_fits(opening, comments, limit):
    fitted, whole = fit_thread(opening, comments, limit), "\n\n".join([opening, *comments])
    assert len(fitted) <= limit
    assert fitted == whole or len(whole) > limit
