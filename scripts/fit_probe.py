"""Fit the probe that reads a word's side and charge from its vector.

python scripts/fit_probe.py lexicons/zh/vectors/probe.npz        (needs torch and jieba)
"""

import sys

import numpy as np
from probing import fit_probe, labelled

from lexc.runtime.building.vectors.general import general_vectors

if __name__ == "__main__":
    np.savez(sys.argv[1], **fit_probe(general_vectors(), labelled(general_vectors())))
