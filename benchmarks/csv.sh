#!/usr/bin/env bash
# benchmarks/csv.sh [ROWS]: times the sort of a CSV file beside DuckDB and GNU sort, and compares the three outputs.
# It needs GNU time. A peer that is not on the PATH is reported as missing.
set -euo pipefail
winnow=$(dirname "$(readlink -f "$0")")/../scripts/winnow
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export LC_ALL=C

awk -v rows="${1:-10000000}" 'BEGIN {
  srand(1)
  print "id,day,customer,store,price"
  for (i = 0; i < rows; i++)
    printf "%d,2024-%02d-%02d,customer-%07d,S%03d,%.2f\n", i, 1 + rand() * 12, 1 + rand() * 28, rand() * 5000000, rand() * 500, rand() * 10000
}' >in.csv
echo "in.csv: $(($(wc -c <in.csv) / 1000000)) MB"
"$winnow" --help >/dev/null

# Takes a name and a command that writes out.csv. Prints the best of three times, and the most memory that any run held.
measure() {
  local name=$1
  shift
  : >costs
  for _ in 1 2 3; do
    command time --append --output costs --format '%e %M' "$@"
  done
  sort -n costs | awk -v name="$name" 'NR == 1 { best = $1 } $2 > most { most = $2 }
    END { printf "  %-9s %6.1f s %6d MB\n", name, best, most * 1024 / 1e6 }'
  [ -f first.csv ] || cp out.csv first.csv
  cmp -s out.csv first.csv || { echo "the outputs of winnow and $name differ" >&2; exit 1; }
}

# Takes the keys as Winnow, SQL and GNU sort spell them. DuckDB reads text, so that it too keeps each cell as it is.
compare() {
  echo "by $1"
  rm -f first.csv
  measure winnow "$winnow" sort in.csv out.csv --by "$1" --backend cpu
  if command -v duckdb >/dev/null; then
    measure duckdb duckdb -c "copy (from read_csv('in.csv', all_varchar = true) order by $2, id::int) to 'out.csv'"
  else
    echo "  duckdb is missing"
  fi
  measure 'GNU sort' bash -c "{ head -1 in.csv; tail -n +2 in.csv | sort --stable -t, -S 50% $3; } >out.csv"
}

compare price price::double -k5,5n
compare customer customer -k3,3
compare store,day:desc 'store, day::date desc' '-k4,4 -k2,2r'
