#!/usr/bin/env bash
# Prints llvm-mca's estimate for the inner loops of the NEON matrix products, as a
# share of each core's multiply-add limit. It is a model, not a measurement.
#
#   bench/neon.sh [LLVM-MCA]
#
# Needs binutils-aarch64-linux-gnu, and LLVM 19 or later.
set -euo pipefail
cd "$(dirname "$0")/.."
mca=${1:-llvm-mca}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
GOOS=linux GOARCH=arm64 go test -c -o "$scratch/kernel" -ldflags=-s=false ./internal/kernel

# The loop lies between the first backward branch and that branch's target.
inner_loop() {
    aarch64-linux-gnu-objdump --no-show-raw-insn "--disassemble=percept/internal/kernel.$1.abi0" "$scratch/kernel" |
        awk -F '\t' '{ at = $1; gsub(/[ :]/, "", at); line[at] = NR; text[NR] = $2 " " $3 }
            $2 == "b.ne" && !done { split($3, target, " "); for (i = line[target[1]]; i < NR; i++) print text[i]; print "b.ne ."; done = 1 }'
}

for kernel in neonProduct6x4F32 neonProduct6x4F64 neonSparseProduct16F32; do
    inner_loop "$kernel" >"$scratch/loop.s"
    adds=$(grep -c '^fmla' "$scratch/loop.s")
    # Each core with the number of vector multiply-adds that it can start in a cycle.
    for core in neoverse-n1:2 neoverse-n2:2 neoverse-v1:4 neoverse-v2:4; do
        "$mca" -mtriple=aarch64 "-mcpu=${core%:*}" -iterations=1000 "$scratch/loop.s" |
            awk -v name="$kernel on ${core%:*}" -v least="$((1000 * adds / ${core#*:}))" '/^Total Cycles/ { printf "%s: %.0f%%\n", name, 100 * least / $3 }'
    done
done
