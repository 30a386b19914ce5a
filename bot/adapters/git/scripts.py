"""The git commands that touch a workspace. They run in the sandbox, because an agent's tree can make git run code."""

GIT = """
set -eu
git() {
    command git -c core.hooksPath=/dev/null -c core.fsmonitor=false -c core.quotePath=false \\
        -c "filter.lfs.process=git-lfs filter-process" -c filter.lfs.required=true "$@"
}
clone() {
    # git-lfs finds its objects in the mirror, whatever `.lfsconfig` says, and starts only for a file that is its own.
    # A copy of a workspace keeps its files' times and sizes, and with `checkStat` it need not be read again.
    git clone --quiet --shared --no-checkout --template= -c user.name=Shipmate -c user.email=shipmate@localhost \\
        -c core.checkStat=minimal -c core.trustctime=false -c gc.auto=0 -c maintenance.auto=false \\
        -c "filter.lfs.process=git-lfs filter-process" -c filter.lfs.required=true \\
        -c "lfs.url=file://$1" -c lfs.fetchinclude= -c lfs.fetchexclude= -c lfs.skipdownloaderrors=true "$1" "$2"
    # `--shared` is passed over for the mirror of a shallow repository, and a run's commits are only in the mirror.
    [ ! -f "$1/shallow" ] || printf '%s\\n' "$1/objects" >"$2/.git/objects/info/alternates"
    mkdir -p "$2/.git/hooks" "$2/.git/info"
    # What agents' programs and test runs leave in a tree. A repository that tracks such a file still gets its changes.
    printf '%s\\n' /.claude/settings.local.json /.crush/ '/.aider*' /.openclaw/ /.gemini/tmp/ '*.orig' '*.rej' \\
        __pycache__/ .pytest_cache/ '!/.aider.conf.yml' '!/.aiderignore' >"$2/.git/info/exclude"
}
mirror=$1 commit=$2 made_by_setup=$HOME/.made-by-setup
"""

CHECK_OUT = f"""{GIT}
[ -d .git ] || clone "$mirror" .
git checkout --quiet --force -B shipmate "$commit"
"""

# What `setup` made is not the agent's work, even where the repository forgot to ignore it.
# The list is kept outside `.git` too, which an agent may delete.
IGNORE_WHAT_SETUP_MADE = f"""{GIT}
made=$(git ls-files -z --others --exclude-standard --directory --no-empty-directory | tr '\\0' '\\n' |
    while IFS= read -r name; do
        # Having made `docs/build/` gives it no claim to all of `docs/`.
        while [ -z "${{name##*/}}" ] && only=$(ls -Ap -- "$name") && [ -z "${{only##*/}}" ]; do
            [ -n "$only" ] && [ -d "$name$only" ] || break
            name=$name$only
        done
        printf '%s\\n' "$name"
    done)
printf '%s\\n' "$made" | sed -e '/^$/d' -e 's/[][*?\\\\ ]/\\\\&/g' -e 's|^|/|' >"$made_by_setup"
cat "$made_by_setup" >>.git/info/exclude
"""

# Undoes what an agent did to `.git` that would stop a save.
MEND = """
if [ ! -d .git ] || ! git cat-file -e "$commit" 2>/dev/null; then
    rm -rf .git
    spare=$(mktemp -d)
    clone "$mirror" "$spare"
    mv "$spare/.git" .git
    git read-tree "$commit"
    if [ -f "$made_by_setup" ]; then cat "$made_by_setup" >>.git/info/exclude; fi
fi
rm -f .git/index.lock .git/refs/shipmate/saved.lock
"""

# Prints a bundle of the work on top of $commit, or nothing if there is none.
SAVE = f"""{GIT}
{MEND}
# A repository that the agent made inside this one would be committed as a link to nowhere.
git diff-index --cached --diff-filter=A "$commit" | grep '^:000000 160000' | cut -f 2 | while IFS= read -r name; do
    git config --file .gitmodules --fixed-value --get-regexp '[.]path$' "$name" >/dev/null ||
        git update-index --force-remove -- "$name"
done
git ls-files -z --others --exclude-standard | tr '\\0' '\\n' | while IFS= read -r name; do
    case $name in */) rm -rf "./$name.git" ;; esac
done
git add --all || {{ chmod -R u+rwX . && git add --all; }}
# `patch` leaves these beside the file that it worked on. One that stands alone is meant, as a test's fixture is.
[ -f "$made_by_setup" ] || made_by_setup=/dev/null
git ls-files -z --others --exclude-per-directory=.gitignore --exclude-from="$made_by_setup" -- '*.orig' '*.rej' |
    tr '\\0' '\\n' | while IFS= read -r name; do
        if [ -f "$name" ] && [ ! -e "${{name%.*}}" ]; then git --literal-pathspecs add --force -- "$name"; fi
    done
if [ -n "$(git ls-files ':(glob)**/.gitattributes')" ]; then
    # An agent may have staged an LFS file without the filter, or removed its object.
    git diff-index -z --cached --name-only --diff-filter=d "$commit" -- ':(attr:filter=lfs)' >.git/lfs-files
    [ ! -s .git/lfs-files ] ||
        git --literal-pathspecs add --renormalize --pathspec-from-file=.git/lfs-files --pathspec-file-nul
    # A file that was committed in disagreement with `.gitattributes` was just converted, though nobody touched it.
    git diff-index --cached --diff-filter=M "$commit" | while read -r _ mode was _ _ name; do
        if [ -f "$name" ] && [ "$(git hash-object --no-filters -- "$name")" = "$was" ]; then
            git update-index --cacheinfo "$mode,$was,$name"
        fi
    done
fi
tree=$(git write-tree)
head=$commit
if git merge-base --is-ancestor "$commit" HEAD 2>/dev/null; then head=$(git rev-parse HEAD); fi
# The agent's own commits are not kept if they could hold a raw blob or a moved submodule.
if [ "$head" != "$commit" ] && {{
    git log -m --format= --raw "$commit..$head" | grep -q '^:160000' ||
        git log -m --format= --name-only "$commit..$head" | git check-attr --stdin filter | grep -q ': lfs$'
}}; then head=$commit; fi
if [ "$tree" != "$(git rev-parse "$head^{{tree}}")" ]; then
    head=$(git -c user.name=Shipmate -c user.email=shipmate@localhost \\
        commit-tree --no-gpg-sign "$tree" -p "$head" -m "$3")
fi
[ "$head" != "$commit" ] || exit 0
git update-ref refs/shipmate/saved "$head"
git bundle create --quiet --version=2 - refs/shipmate/saved "^$commit"
"""

FIND_LFS = "git-lfs version 2>/dev/null || true"

# For each place in $3 and onwards, prints the size of the LFS object there on a line, and then the object.
TAKE_LFS_OBJECTS = """
shift 2
for place; do
    if [ -f ".git/$place" ]; then wc -c <".git/$place"; cat ".git/$place"; else echo 0; fi
done
"""

FIND_HOOK = '''hook=$(git rev-parse --git-path hooks/pre-commit); [ ! -f "$hook" ] || echo "$hook"'''

# Prints each JUnit report that is newer than the checkout, with a NUL after it, and removes it.
TAKE_REPORTS = r"""
find . \( -name .git -o -name node_modules -o -name site-packages \) -prune \
    -o -type f -name '*.xml' -newer .git/HEAD -size -30000k -exec sh -c '
        for report; do
            if head -c 4096 "$report" | grep -q "<testsuite"; then cat "$report"; printf "\0"; rm -f "$report"; fi
        done' reports {} + 2>/dev/null
true
"""
