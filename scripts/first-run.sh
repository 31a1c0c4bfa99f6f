#!/bin/sh
# What `make run` does once Lazarus is installed: ingest, answer a question, and serve.
# FILINGS, QUESTION and PORT are optional.
set -eu

if [ -z "${FILINGS:-}" ]; then
    FILINGS=lazarus/sample
    # A folder of its own, so that the fictional company never turns up among real ones.
    export LAZARUS_HOME="${LAZARUS_HOME:-$PWD/.lazarus}"
fi

show() { printf '\n$ %s\n' "$*"; }

# Prints a question about the latest annual report, and fails if there is no filing at all.
suggest_question() {
    lazarus documents --json | python -c '
import json, sys
filings = json.load(sys.stdin)["documents"] or sys.exit("There is no filing to ask about.")
dated = [filing for filing in filings if filing["company"] and filing["fiscal_year"]]
if dated:
    latest = max(dated, key=lambda filing: (filing["form"] == "10-K", filing["fiscal_year"]))
    print("What was the net income of {company} in FY{fiscal_year}?".format(**latest))
else:
    print("What was net income?")'
}

show lazarus ingest --no-vectors "$FILINGS"
# A file that cannot be read is named in the report, and need not hold up the others.
lazarus ingest --no-vectors -- "$FILINGS" || echo "Going on with the filings that are stored."

suggested="$(suggest_question)"
show lazarus ask "\"${QUESTION:=$suggested}\""
lazarus ask -- "$QUESTION"

mkdir -p .lazarus
echo
echo "Vectors, which sharpen the search of prose, are added meanwhile: see .lazarus/vectors.log"
nice lazarus ingest -- "$FILINGS" >.lazarus/vectors.log 2>&1 &
embedding=$!
echo "So is the model that checks statements in words: see .lazarus/models.log"
nice lazarus models download >.lazarus/models.log 2>&1 &
downloading=$!

show lazarus serve --port "${PORT:=8000}"
lazarus serve --port "$PORT" &
serving=$!

trap 'kill "$embedding" "$downloading" "$serving" 2>/dev/null || true; wait' EXIT
trap 'exit 0' INT TERM
wait "$serving"
