# Sourced by the other scripts, with $root set. Finds Python and keeps .venv up to date.

find_python() {
    for candidate in "${PYTHON:-}" python3 python python3.15 python3.14 python3.13 python3.12 python3.11 py; do
        if [ -n "$candidate" ] && "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Seabattle needs Python 3.11 or later: https://www.python.org/downloads/" >&2
    return 1
}

find_bin() {
    bin=$root/.venv/bin
    [ ! -d "$root/.venv/Scripts" ] || bin=$root/.venv/Scripts
}

# Debian and Ubuntu ship a Python whose venv module can't put pip into an environment.
borrow_pip() {
    if "$python" -m pip --python "$bin/python" install --quiet pip 2>/dev/null; then
        return
    fi
    echo "Fetching pip, which this Python lacks..."
    "$python" -c 'import sys, urllib.request as r; r.urlretrieve(*sys.argv[1:])' \
        https://bootstrap.pypa.io/pip/pip.pyz "$root/.venv/pip.pyz" 2>/dev/null &&
        "$bin/python" "$root/.venv/pip.pyz" install --quiet pip
}

make_environment() {
    python=$(find_python) || return 1
    "$python" -m venv --clear "$root/.venv" >/dev/null 2>&1 && find_bin && return
    "$python" -m venv --clear --without-pip "$root/.venv" && find_bin && borrow_pip && return
    echo "Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv"
    return 1
}

# `prepare` installs the game, and `prepare dev` the tools too. Both set $bin.
prepare() {
    find_bin
    stamp=$root/.venv/installed${1:+-$1}
    wanted="$root $(cksum <"$root/pyproject.toml")"
    if [ -x "$bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    # Standard output belongs to the command that follows, which may be a bot.
    {
        echo "Setting up Seabattle in .venv. This happens once, and takes under a minute..."
        "$bin/python" -m pip --version >/dev/null 2>&1 || make_environment || exit 1
        (cd "$root" && "$bin/python" -m pip install --quiet --disable-pip-version-check --editable ".${1:+[$1]}") || {
            echo "The installation failed. Check the network, then run this again."
            exit 1
        }
    } >&2 </dev/null
    echo "$wanted" >"$stamp"
    echo "$wanted" >"$root/.venv/installed"
}
