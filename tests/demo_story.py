"""The demo's shop, its issue, and what the scripted agents do about it. The coder makes two mistakes."""

from tests.kit.agents import Act, approves, finding, plans, task

TITLE = "Add discount codes"
BODY = "`SPRING15` should take 15% off a cart's total. Customers type it by hand, and we charge in whole cents."
FEEDBACK = "Add STAFF50 too, for half price"

CART = """\
def total(prices):
    return sum(prices)
"""
CART_WITH_CODES = """\
from discounts import percent_off


def total(prices, code=None):
    return sum(prices) * (100 - (percent_off(code) if code else 0)) // 100
"""
CART_TEST = """\
from cart import total

assert total([1000, 999]) == 1999
"""
CART_TEST_WITH_CODES = (
    CART_TEST
    + """
cents = total([1000, 999], "SPRING15")
assert cents == 1699, f"charged {cents} cents"
"""
)
DISCOUNTS = """\
CODES = {"SPRING15": 15}


def percent_off(code):
    return CODES.get(code.strip().upper(), 0)
"""
DISCOUNTS_TEST = """\
from discounts import percent_off

assert percent_off("SPRING15") == 15
assert percent_off("NONSENSE") == 0
"""
TYPED_TEST = DISCOUNTS_TEST + 'assert percent_off(" spring15") == 15\n'

PLAN = plans(
    task(
        "t1",
        title="Look up discount codes",
        description="Add `percent_off(code)`, with a table of codes.",
        acceptance=["`SPRING15` gives 15, however it is typed", "An unknown code gives 0"],
        files=["discounts.py", "test_discounts.py"],
    ),
    task(
        "t2",
        "t1",
        title="Apply a code to the cart's total",
        description="Give `total` an optional code.",
        acceptance=["The total is in whole cents, rounded down"],
        files=["cart.py", "test_cart.py"],
    ),
    summary="Keep the codes in a small module of their own, and have the cart ask it for the discount.",
    questions=["Can codes be combined? This plan allows one for each cart."],
)
REJECTION = {
    "verdict": "request_changes",
    "summary": "The lookup is too strict for codes that are typed by hand.",
    "findings": [finding("`spring15` in lower case gives no discount.", path="discounts.py", line=5)],
}


def codes(summary, files):
    return Act(files, say={"status": "done", "summary": summary})


def stage(world):
    world.git.commit({"cart.py": CART, "test_cart.py": CART_TEST})
    world.settings(gates={"test": "for each in test_*.py; do python3 $each || exit; done"})
    world.agents.script("planner", PLAN)

    lookup = "Added `percent_off`, which looks a code up in a table."
    strict = DISCOUNTS.replace(".strip().upper()", "")
    world.agents.script(
        "coder:t1",
        codes(lookup, {"discounts.py": strict, "test_discounts.py": DISCOUNTS_TEST}),
        codes(f"{lookup} Case and spaces do not matter.", {"discounts.py": DISCOUNTS, "test_discounts.py": TYPED_TEST}),
    )
    world.agents.script("reviewer:t1", Act(say=REJECTION), approves())

    unrounded = CART_WITH_CODES.replace("//", "/")
    world.agents.script(
        "coder:t2",
        codes("`total` takes a code.", {"cart.py": unrounded, "test_cart.py": CART_TEST_WITH_CODES}),
        codes("`total` takes a code, and rounds down to whole cents.", {"cart.py": CART_WITH_CODES}),
    )
    world.agents.script(
        "reviewer:t2", approves(finding("A mistyped code is ignored in silence.", "minor", "cart.py", 5))
    )

    staff = {
        "discounts.py": DISCOUNTS.replace("15}", '15, "STAFF50": 50}'),
        "test_discounts.py": TYPED_TEST + 'assert percent_off("STAFF50") == 50\n',
    }
    world.agents.script("coder", codes("Added `STAFF50`, with a test.", staff))
