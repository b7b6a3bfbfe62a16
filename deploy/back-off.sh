#!/bin/sh
# The container's entry point: spaces the starts of `run` two minutes apart, then becomes the bot.
# Docker's own back-off ends once a container has run for 10 seconds, and Discord resets the token
# of a bot that connects 1,000 times in a day.
set -eu

if [ "${2:-run}" = run ]; then
  mark="${TMPDIR:-/tmp}/crazy-eights-started"
  # In a read-only container, only the volume, which is the working folder, can be written to.
  touch "$mark" 2>/dev/null || mark=.crazy-eights-started
  last=$(cat "$mark" 2>/dev/null || true)
  pause=$((${last:-0} + 120 - $(date +%s)))
  if [ "$pause" -gt 0 ] && [ "$pause" -le 120 ]; then
    trap 'exit 0' INT TERM
    echo "The last start was under two minutes ago. Waiting $pause s." >&2
    sleep "$pause" &
    wait $!
  fi
  if ! { date +%s >"$mark"; } 2>/dev/null; then
    echo "Cannot write to ${TMPDIR:-/tmp} or $PWD, so restarts are not kept two minutes apart." \
      "Mount a writable volume at $PWD." >&2
  fi
fi
exec "$@"
