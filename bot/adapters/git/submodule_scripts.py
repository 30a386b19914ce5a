"""The git commands for a workspace's submodules. Like those in `scripts`, they run in the sandbox."""

from bot.adapters.git.scripts import CHECK_OUT, GIT, MEND

# `$placed` has a line `commit path` for each submodule that was checked out.
_SHARED = f"""{GIT}
placed=$HOME/.submodules
state() {{
    git -C "$1" rev-parse HEAD
    git -C "$1" diff-index --patch --binary --ignore-submodules HEAD
    git -C "$1" ls-files --others --exclude-standard
}}
"""

# Prints commit $4 of the URL $3 as a pack, without its history. Not every server hands out a commit by its id.
FETCH = f"""{GIT}
export GIT_ALLOW_PROTOCOL=http:https GIT_TERMINAL_PROMPT=0
git init --quiet --bare --template= .
git fetch --quiet --depth=1 -- "$3" "$4" || git fetch --quiet --tags -- "$3" '+refs/heads/*:refs/heads/*'
echo "$4" >shallow
echo "$4" | git pack-objects --quiet --revs --stdout
"""

# Checks out $commit, and then the lines of $4 from the repository $3. What `setup` did in a submodule stays.
CHECK_OUT_ALL = f"""{_SHARED}
[ ! -f "$placed" ] || while IFS= read -r line; do
    [ -z "$line" ] || printf '%s\\n' "$4" | grep -qFx -- "$line" || rm -rf "./${{line#* }}"
done <"$placed"
{CHECK_OUT}
git config submodule.active .
printf '%s\\n' "$4" >"$placed"
while read -r pinned name; do
    [ -n "$pinned" ] || continue
    if [ ! -e "$name/.git" ]; then
        clone "$3" "./$name"
        echo "$3/objects" >"$name/.git/objects/info/alternates"
        echo "$pinned" >"$name/.git/shallow"
        git -C "$name" checkout --quiet --force --detach "$pinned"
    fi
    own=$(git -C "$name" rev-parse --absolute-git-dir)
    git -C "$name" ls-files --others --exclude-standard --directory | sed -e 's/[][*?]/\\\\&/g' -e 's|^|/|' \\
        >>"$own/info/exclude"
    state "$name" | cksum >"$own/as-placed"
done <"$placed"
"""

# Before `SAVE`: prints each submodule that was changed, and holds its pointer where $commit has it.
SETTLE = f"""{_SHARED}
{MEND}
has_files() {{ [ -n "$(ls -A -- "$1" 2>/dev/null)" ]; }}
[ ! -f "$placed" ] || while read -r _ name; do
    if [ -e "$name/.git" ]; then
        own=$(git -C "$name" rev-parse --absolute-git-dir 2>/dev/null) || own=/nonexistent
        [ "$(state "$name" 2>/dev/null | cksum)" = "$(cat "$own/as-placed" 2>/dev/null)" ] || printf '%s\\n' "$name"
    fi
done <"$placed"
git ls-tree -rd "$commit" | grep '^160000' | while read -r _ _ pinned name; do
    if [ ! -e "$name/.git" ]; then
        # Taking it out of `.gitmodules` as well is how one removes it on purpose.
        git config --file .gitmodules --fixed-value --get-regexp '[.]path$' "$name" >/dev/null || continue
        if has_files "$name"; then printf '%s\\n' "$name"; fi
    fi
    staged=$(git rev-parse --quiet --verify ":0:$name") || staged=$pinned
    [ "$staged" = "$pinned" ] || printf '%s\\n' "$name"
    git update-index --add --replace --cacheinfo "160000,$pinned,$name"
    git update-index --skip-worktree -- "$name"
done
"""
