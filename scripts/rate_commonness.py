"""Record roughly how common each word that has a vector is, by jieba's dictionary.

    python scripts/rate_commonness.py lexicons/zh/vectors/commonness.npz

The rows are those of vectors.npz, so run this after scripts/distil_vectors.py.
"""

import sys

import numpy as np
from probing import dictionary

from lexc.runtime.building.vectors.general import general_vectors

if __name__ == "__main__":
    counts = {word: count for word, count, _ in dictionary()}
    bits = [counts.get(word, 0).bit_length() for word in general_vectors().words]
    np.savez_compressed(sys.argv[1], commonness=np.array(bits, np.uint8))
