"""The loops that run for every word of a text: plain Python over tables of numbers, which numba can compile."""
