"""Logistic regression with a Gaussian prior, on a sparse matrix."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexc.runtime.model.evidence import sigmoid

Floats = NDArray[np.float64]
_REMEMBERED_STEPS = 8


def fit_logistic(
    features: Any,
    targets: Floats,
    weights: Floats,
    mean: Floats,
    precision: Floats,
    steps: int,
    offset: Floats | float = 0.0,
) -> Floats:
    """The most probable coefficients, by preconditioned L-BFGS. Importing scipy's would take longer than a fit."""
    transposed = features.T
    curvature = precision + 0.15 * (transposed.power(2) @ weights)

    def loss(coefficients: Floats, logits: Floats) -> float:
        penalty = 0.5 * (precision * (coefficients - mean) ** 2).sum()
        return float((weights * (np.logaddexp(0, logits) - targets * logits)).sum() + penalty)

    def slope(coefficients: Floats, logits: Floats) -> Floats:
        gradient: Floats = transposed @ (weights * (sigmoid(logits, np.tanh) - targets)) + precision * (
            coefficients - mean
        )
        return gradient

    coefficients, logits = mean, features @ mean + offset
    value, gradient = loss(coefficients, logits), slope(coefficients, logits)
    history: list[tuple[Floats, Floats]] = []
    for _ in range(steps):
        step = -_newton_step(gradient, history, curvature)
        if -_dot(gradient, step) < 1e-9 * (1 + value):
            break
        change = features @ step
        while (trial := loss(coefficients + step, logits + change)) > value and np.abs(step).max() > 1e-9:
            step, change = step / 2, change / 2
        coefficients, logits, value = coefficients + step, logits + change, trial
        previous, gradient = gradient, slope(coefficients, logits)
        history = [*history[1 - _REMEMBERED_STEPS :], (step, gradient - previous)]
    return coefficients


def _newton_step(gradient: Floats, history: list[tuple[Floats, Floats]], curvature: Floats) -> Floats:
    direction, alphas = gradient, []
    for step, turn in reversed(history):
        alphas.append(_dot(step, direction) / _dot(step, turn))
        direction = direction - alphas[-1] * turn
    direction = direction / curvature
    if history:
        step, turn = history[-1]
        direction *= _dot(step, turn) / _dot(turn, turn / curvature)
    for (step, turn), alpha in zip(history, reversed(alphas), strict=True):
        direction += (alpha - _dot(turn, direction) / _dot(step, turn)) * step
    return direction


def _dot(left: Floats, right: Floats) -> float:
    # BLAS would add in an order that depends on the number of threads.
    return float((left * right).sum())
