#!/bin/sh
# Runs a program under gdb. Called as ptodiag-gdb it takes the program as its first argument; under any other
# name it stands in for the program of that name further down PATH.
name=${0##*/}
[ "$name" = ptodiag-gdb ] || set -- "$name" "$@"
folder=$PTODIAG_PROBE_FOLDER
# One gdb is enough for a Python program and its helpers, but a shell needs the stand-ins.
[ "$1" = bash ] || PATH=$(printf '%s\n' "$PATH" | tr : '\n' | grep -vxF "$folder/bin" | paste -sd: -)

# These are meant for the program, and would break gdb or the shell that it starts the program with.
for variable in SHELL LD_LIBRARY_PATH LD_PRELOAD PYTHONHOME PYTHONPATH; do
  if value=$(printenv "$variable"); then
    set -- "$variable=$value" "$@"
    unset "$variable"
  fi
done

# gdb 12 renamed the command that starts logging, so both are given.
export PTODIAG_PROBE_STEM="$folder/$$" DEBUGINFOD_URLS=
exec "$PTODIAG_PROBE_GDB" -nx -batch -iex 'set auto-load off' \
  -iex "set logging file $PTODIAG_PROBE_STEM.txt" -iex 'set logging redirect on' \
  -iex 'set logging enabled on' -iex 'set logging on' \
  -x "$folder/watch.gdb" -ex watch-to-the-end -ex watch-to-the-end -ex watch-to-the-end -ex watch-to-the-end \
  --args /usr/bin/env "$@"
