"""A repository with a test runner small enough to start at once: each `tests/*.sh` is a test."""

RUNNER = r"""
status=0 cases=
for file in tests/*.sh; do
    sh -e "$file"
    case $? in
        0) fault= ;;
        1) fault='<failure message="AssertionError"/>' status=1 ;;
        *) fault='<error message="collection failure"/>' status=1 ;;
    esac
    cases="$cases<testcase name=\"$(basename "$file" .sh)\">$fault</testcase>"
done
[ -z "$1" ] || echo "<testsuite>$cases</testsuite>" >"$1"
exit $status
"""
PLAIN, REPORTING = "sh run-tests", "sh run-tests junit.xml"
FIX = {"shared.txt": "value = 1\n"}
TEST = {"tests/test_value.sh": "grep -q 'value = 1' shared.txt\n"}
OLD_FAILURE = {"tests/test_tax.sh": "false\n"}


def with_tests(world, files=None, test=REPORTING, **settings):
    world.git.commit({"run-tests": RUNNER, "tests/test_shop.sh": "grep -q Shop README.md\n"} | (files or {}))
    world.settings(**{"gates": {"test": test}} | settings)
