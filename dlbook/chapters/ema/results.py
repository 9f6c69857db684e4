"""Experiments on moving averages: what they remember, how they track, and how they start."""

from typing import NamedTuple

import numpy as np

from dlbook.chapters.ema import figures
from dlbook.chapters.ema.memory import measured_memory
from dlbook.experiments.ema import (
    changing_signal,
    moving_average,
    squared_errors,
    tracking_error,
    window_mean,
)
from dlbook.notebook import Slider, explorer, figure, generator, insert, table
from dlbook.scratch.rules import Array, debias


class BestDecay(NamedTuple):
    """The decay rate of least error on the whole signal, and just before and after its drop."""

    overall: float
    before: float
    after: float


def noisy_signal() -> tuple[np.ndarray, np.ndarray]:
    """The chapter's 300 noisy values, and the signal under them."""
    signal = changing_signal(300)
    return signal + generator(1).normal(size=300), signal


def two_means() -> dict[str, float]:
    """Follow the signal with the full mean and with a window; return their mean squared errors."""
    values, signal = noisy_signal()
    full, windowed = window_mean(values, 300), window_mean(values, 20)
    estimates = {
        "<<mean of all values || Mittel aller Werte>>": full,
        "<<window of 20 values || Fenster aus 20 Werten>>": windowed,
    }
    figure("means", figures.means(values, signal, estimates))
    copy_bytes = 25e6 * 4  # 25 million weights in float32
    insert(window_gb=1000 * copy_bytes / 1e9, ema_gb=copy_bytes / 1e9)
    return dict(full=np.mean((full - signal) ** 2), window=np.mean((windowed - signal) ** 2))


def weights_and_jump() -> None:
    """Show the weight of each age, and the response to a jump that these weights add up to."""
    memory = measured_memory()
    shares, horizon, half_life = memory.weights[1, :150], memory.horizons[1], memory.half_life[1]
    figure("weights", figures.weights(np.arange(150), shares, horizon, half_life))
    responses = {decay: np.r_[0, moving_average(np.ones(250), decay)] for decay in (0.8, 0.9, 0.98)}
    figure("jump", figures.step_response(responses))
    longest = memory.horizons[-1]
    one, three, five = (memory.weights[-1, : count * longest].sum() for count in (1, 3, 5))
    insert(limit=one, three=three, five=five, ln2=memory.half_life[-1] / longest)


def memory_table() -> None:
    """Tabulate the measures of memory for four decay rates."""
    memory = measured_memory()
    columns = {
        r"$\alpha$": memory.decays,
        r"<<horizon || Horizont>> $\tau$": memory.horizons,
        r"<<its weight || sein Gewicht>> $S_\tau$": memory.mass,
        "<<half-life || Halbwertszeit>>": memory.half_life,
        "<<mean age || mittleres Alter>>": memory.mean_age,
        "<<equal window || gleichwertiges Fenster>>": memory.equal_window,
    }
    rows = list(zip(*columns.values(), strict=True))
    table("memory", list(columns), rows, ["g", "d", ".4f", ".1f", ".0f", ".0f"])
    insert(horizons=memory.horizons, mass=memory.mass, mean_age=memory.mean_age)
    insert(equal_window=memory.equal_window, calmer=np.sqrt(memory.equal_window[1]))


def trade_off() -> tuple[np.ndarray, np.ndarray]:
    """Track a noisy ramp; return the measured and the predicted squared error (horizons,)."""
    horizons, slope = np.array([1.5, 2, 3, 5, 7, 10, 14, 20, 30, 45, 70, 100]), 0.01
    errors = tracking_error(1 - 1 / horizons, slope, noise=1.0, runs=1000, rng=generator(5))
    measured = errors.mean(axis=0)
    lag, noise = (slope * (horizons - 1)) ** 2, 1 / (2 * horizons - 1)
    figure("trade-off", figures.trade_off(horizons, lag, noise, measured))
    insert(best_tau=horizons[np.argmin(lag + noise)])
    return measured, lag + noise


def best_decay() -> BestDecay:
    """Let the reader choose the decay rate for the chapter's signal, and find the best ones."""
    values, signal = noisy_signal()
    decays = [0, 0.3, 0.5, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995]
    squared = squared_errors(signal, np.array(decays), runs=200, rng=generator(8))
    errors = np.sqrt([part.mean(axis=0) for part in (squared, squared[90:100], squared[100:110])])
    best = BestDecay(*np.array(decays)[errors.argmin(axis=1)])
    insert(best_overall=best.overall, best_before=best.before, best_after=best.after)
    averages = {decay: moving_average(values, decay) for decay in decays}
    explorer(
        "decay",
        *figures.decay_explorer(values, signal, averages, dict(zip(decays, errors.T, strict=True))),
        Slider("<<decay rate || Abklingfaktor>> α", decays, 0.9, "g"),
    )
    return best


def corrected_start() -> tuple[np.ndarray, np.ndarray]:
    """Average values around 2 in many runs; return the corrected mean and deviation (steps,)."""
    steps: Array = np.arange(1, 51)
    raw = moving_average(generator(6).normal(2, 1, size=(50, 2000)), 0.9)
    corrected = debias(raw, 0.9, steps[:, None])
    figure("bias", figures.bias(raw, corrected, theory=2 * (1 - 0.9**steps)))
    return corrected.mean(axis=1), corrected.std(axis=1)
