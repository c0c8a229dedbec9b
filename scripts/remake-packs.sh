#!/usr/bin/env bash
# Remakes the packs' learned data: [STATES=FOLDER] bash scripts/remake-packs.sh NTUSD_FOLDER [TEACHER.tsv]
# NTUSD_FOLDER holds positive.cp950.txt and negative.cp950.txt. Without TEACHER.tsv, scripts/teach.py makes one.
set -euo pipefail
ntusd=$1
teacher=${2:-}

lexc learn morphemes --unweighted --force -o lexicons/cswp \
    --positive "$ntusd/positive.cp950.txt" --negative "$ntusd/negative.cp950.txt" \
    --privative 不 --privative 无 --privative 没 --privative 未 \
    --credit "Summarised by \`lexc learn morphemes --unweighted\` from NTUSD (Ku and Chen 2007, MIT licence)."

if [ -z "$teacher" ]; then
    teacher=$(mktemp -d)/teacher.tsv
    python scripts/teach.py "$teacher"
fi
lexc learn morphemes lexicons/zh/vocabulary.rules "$teacher" --prior lexicons/zh/characters.rules --force -o lexicons/zh/learned \
    --credit "Fitted by \`lexc learn morphemes\` to the core vocabulary, and to bert-base-chinese's labels for jieba's dictionary."

# The vectors are large, so they are made again only on request, with their states kept in the folder $STATES.
if [ -n "${STATES:-}" ]; then
    python scripts/read_with_bert.py "$STATES"
    python scripts/distil_vectors.py "$STATES" lexicons/zh/vectors/vectors.npz
    python scripts/rate_commonness.py lexicons/zh/vectors/commonness.npz
fi
python scripts/fit_probe.py lexicons/zh/vectors/probe.npz
