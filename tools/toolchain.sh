# Sourced by ./dev: put the programs that build and test the site on PATH, or say what is missing.

setting() { # SECTION KEY
    python -c "from tools.website.settings import SETTINGS; print(SETTINGS['$1']['$2'])"
}

missing() {
    echo "./dev $command needs $1" >&2
    exit 1
}

# Keep a folder of .cache/ filled with these packages of conda-forge, if micromamba is here.
from_conda() { # FOLDER PACKAGES
    prefix=$root/.cache/$1
    if command -v micromamba >/dev/null && [ "$(cat "$prefix/packages" 2>/dev/null)" != "$2" ]; then
        echo "Installing $2 into .cache/$1" >&2
        rm -rf "$prefix"
        micromamba create -y -q -p "$prefix" --override-channels -c conda-forge $2 >&2
        echo "$2" >"$prefix/packages"
    fi
}

# Quarto, Node.js, actionlint and the Python that Pyodide runs: from conda-forge, else the ones on
# PATH.
need_tools() {
    python=$(setting pyodide python)
    from_conda tools "python=$python quarto=$(setting tools quarto) nodejs actionlint"
    if [ -f "$prefix/packages" ]; then
        export CONDA_PREFIX=$prefix
        for script in "$prefix"/etc/conda/activate.d/*.sh; do . "$script"; done
        PATH=$venv/bin:$prefix/bin:$PATH
    fi
    absent=
    for program in "$@"; do
        [ "$program" != python ] || program=python$python
        command -v "$program" >/dev/null || absent="$absent $program"
    done
    [ -z "$absent" ] || missing "these programs:$absent.
Put them on PATH, or install micromamba, with which ./dev installs them into .cache/ without root."
}

# Set VARIABLE to the first of these programs that is here, or else install Debian's PACKAGE.
need_browser() { # VARIABLE PACKAGE OTHER_NAMES...
    variable=$1
    package=$2
    shift
    for name in "$(printenv "$variable" || true)" "$@"; do
        path=$(command -v "$name") && export "$variable=$path" && return
    done
    [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || missing "one of these browsers: $*.
Install it (on Debian: sudo apt-get install $package), or set $variable to its path."
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$package" >&2
    export "$variable=$(command -v "$package")"
}

need_program() { # PROGRAM PACKAGE
    command -v "$1" >/dev/null && return
    from_conda "$2" "$2"
    PATH=$PATH:$prefix/bin
    command -v "$1" >/dev/null || missing "$2.
Put $1 on PATH, or install micromamba, with which ./dev installs it into .cache/ without root."
}
