"""Time regcore and its peers in turn, and print a Markdown table of ratios and correct digits.

    python tests/benchmarks/solvers.py [WORD ...]     # only the jobs with one of these in the name

Each time is the best of several runs, taken in turn. The ratio is against the fastest peer that has
at least one correct digit. Digits are the fewest in any coefficient (or score), against a reference
made without regcore: QR refined with sums exact to about 30 digits, rational arithmetic for
polynomials, Legendre fits for folds, and scikit-learn run to convergence for the lasso.
"""

import math
import os
import sys
import time
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.linalg
from sklearn import linear_model as sk
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, PolynomialFeatures

import regcore as rc
from regcore.numerics import powers

sys.path.append(str(Path(__file__).parents[2]))
from tests import exact  # noqa: E402

SECONDS = 3.0  # for each job, to get five runs; quick jobs get more in a sixth of that


def data(rows, width, condition=1.0):
    """Columns of like size, mixed so that no rescaling can lower the condition number."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, width))
    if condition > 1:
        turn = np.linalg.qr(random.normal(size=(width, width)))[0]
        x = x * np.geomspace(1, 1 / condition, width) @ turn
    weights = random.uniform(1, 2, width) * random.choice([-1, 1], width)
    return x, 3 + x @ weights + random.normal(size=rows) / condition


def curve(rows):
    random = np.random.default_rng(0)
    x = random.uniform(0, 1, rows)
    return x, np.sin(6 * x) + 0.2 * random.normal(size=rows)


def _slices(values):
    """Three parts that add up to `values`. The first two have 20 bits, so multiply exactly."""
    anchor = 1.5 * 2.0 ** (32 + np.frexp(np.abs(values).max())[1])
    first = (values + anchor) - anchor
    second = (values - first + anchor / 2**20) - anchor / 2**20
    return first, second, values - first - second


def reference(x, y, lam=0.0):
    design = np.column_stack([np.ones(len(y)), x])
    penalty = np.append(0, np.full(x.shape[1], lam))
    stacked = np.vstack([design, np.diag(np.sqrt(penalty))])
    triangle = scipy.linalg.qr(stacked, mode="r", check_finite=False)[0][: len(penalty)]
    theta, low = np.zeros((2, len(penalty)))
    for _ in range(3 if np.linalg.cond(triangle) < 1e6 else 5):
        pieces = [-penalty * theta]
        for start in range(0, len(y), 2048):
            parts = _slices(design[start : start + 2048])
            miss, lost = y[start : start + 2048], -design[start : start + 2048] @ low
            for term in np.vstack([np.array(_slices(-theta)) @ part.T for part in parts]):
                total = miss + term
                lost += (miss - (total - (total - miss))) + (term - (total - miss))
                miss = total
            pieces += [row for part in parts for row in np.array([*_slices(miss), lost]) @ part]
        gradient = [math.fsum(column) for column in np.transpose(pieces).tolist()]
        step = scipy.linalg.cho_solve((triangle, False), gradient) + low
        theta, low = theta + step, step - ((theta + step) - theta)
    return theta


def learnt(estimator, x, y):
    estimator.fit(x, y)
    return np.append(estimator.intercept_, estimator.coef_)


def lstsq(x, y, solver=np.linalg.lstsq):
    return solver(np.column_stack([np.ones(len(y)), x]), y)[0]


def centered_lstsq(x, y):
    weights = np.linalg.lstsq(x - x.mean(axis=0), y - y.mean())[0]
    return np.append(y.mean() - x.mean(axis=0) @ weights, weights)


def fit(rows, width, condition=1.0, lam=0.0, form=np.asarray):
    x, y = data(rows, width, condition)
    x = form(x)
    peers = {
        "LinearRegression": lambda: learnt(sk.LinearRegression(), x, y),
        "lstsq": lambda: lstsq(x, y),
    }
    if lam:
        peers = {"Ridge(cholesky)": lambda: learnt(sk.Ridge(lam, solver="cholesky"), x, y)}
    if condition > 1e8:
        peers["lstsq"] = lambda: lstsq(x, y, partial(np.linalg.lstsq, rcond=1e-15))
        peers["gelsy"] = lambda: lstsq(x, y, partial(scipy.linalg.lstsq, lapack_driver="gelsy"))
        if lam:
            peers = {"Ridge(svd)": lambda: learnt(sk.Ridge(lam, solver="svd"), x, y)}
    if rows <= 100:
        del peers["lstsq"]
    if rows < width and not lam:  # lstsq would keep the bias small too, unless x and y are centred
        peers["lstsq"] = lambda: centered_lstsq(x, y)
    right = reference(np.asarray(x), y, lam) if rows > width or lam else None
    return lambda: exact.theta(rc.fit(x, y, lam=lam)), peers, right


def polynomial(rows, degree, lam=0.0, same_x=False):
    x, y = curve(rows)

    def peer():
        estimator = sk.Ridge(lam) if lam else sk.LinearRegression()
        make_pipeline(PolynomialFeatures(degree, include_bias=False), estimator).fit(x[:, None], y)
        return np.append(estimator.intercept_, estimator.coef_)

    peers = {"pipeline": peer}
    if not lam and rows > 1000:
        peers["polyfit"] = lambda: np.polyfit(x, y, degree)[::-1]
    right = exact.ExactFit(exact.powers(x, degree), y, lam).theta

    def ours():
        if not same_x:  # regcore remembers part of its work on recent x
            powers._rotation.cache_clear()
        return exact.theta(rc.fit(x, y, rc.Polynomial(degree), lam=lam))

    return ours, peers, right


def family(basis, by_hand):
    x, y = curve(100_000)
    peer = {"numpy, then Ridge": lambda: learnt(sk.Ridge(1.0), by_hand(x[:, None]), y)}
    return (
        lambda: exact.theta(rc.fit(x, y, basis, lam=1.0)),
        peer,
        reference(by_hand(x[:, None]), y, 1.0),
    )


def path(rows, width):
    (x, y), lams = data(rows, width), np.geomspace(1e-3, 1e3, 100)

    def peer():
        return sk.RidgeCV(lams, store_cv_results=True).fit(x, y).cv_results_.mean(axis=0)

    return lambda: rc.ridge_path(x, y, lams).loo_mse, {"RidgeCV": peer}, None


def grid_search(estimator, grid, x, y, held_out):
    folds = [(np.delete(np.arange(len(y)), fold), fold) for fold in held_out]
    search = GridSearchCV(estimator, grid, cv=folds, scoring="neg_mean_squared_error")
    return {"GridSearchCV": lambda: -search.fit(x, y).cv_results_["mean_test_score"]}


def choice(rows, degrees, lams=0.0):
    x, y = curve(rows)
    bases = [rc.Polynomial(degree) for degree in degrees]
    folds = rc.cross_validate(x, y, bases, lams=lams).folds
    grid = {"polynomialfeatures__degree": degrees} | ({"ridge__alpha": lams} if lams else {})
    last = sk.Ridge() if lams else sk.LinearRegression()
    pipeline = make_pipeline(PolynomialFeatures(include_bias=False), last)

    def score(degree, fold):
        fitted = np.polynomial.Legendre.fit(np.delete(x, fold), np.delete(y, fold), degree)
        return np.mean((fitted(x[fold]) - y[fold]) ** 2)

    right = None if lams else [np.mean([score(k, fold) for fold in folds]) for k in degrees]
    peers = grid_search(pipeline, grid, x[:, None], y, folds)
    return lambda: rc.cross_validate(x, y, bases, lams=lams).mse.ravel(), peers, right


def choice_of_lam(rows, width):
    (x, y), lams = data(rows, width), np.geomspace(1e-3, 1e3, 20)
    folds = rc.cross_validate(x, y, None, lams=lams).folds
    peers = grid_search(sk.Ridge(), {"alpha": lams}, x, y, folds)
    return lambda: rc.cross_validate(x, y, None, lams=lams).mse.ravel(), peers, None


def descent():
    (x, y), settings = data(10_000, 10), {"learning_rate": 1e-5, "steps": 10_000}

    def loop():
        design, theta = np.column_stack([np.ones(len(y)), x]), np.zeros(11)
        for _ in range(settings["steps"]):
            theta = theta - settings["learning_rate"] * 2 * ((design @ theta - y) @ design)
        return theta

    return (
        lambda: rc.gradient_descent(x, y, **settings).path[-1],
        {"numpy loop": loop},
        reference(x, y),
    )


def predict(rows, width):
    x, y = data(max(rows, 100), width)
    y += 100  # a prediction near zero has no digits to count
    ours, theirs = rc.fit(x, y), sk.LinearRegression().fit(x, y)
    peers = {"LinearRegression": lambda: theirs.predict(x[:rows])}
    return lambda: ours.predict(x[:rows]), peers, None


def lasso(rows, width, condition=1.0, share=0.05):
    x, y = data(rows, width, condition)
    lam = share * 2 * np.abs((y - y.mean()) @ x).max()
    peer = partial(sk.Lasso, lam / (2 * rows))
    right = learnt(peer(tol=1e-15, max_iter=100_000, precompute=rows > width), x, y)
    return (
        lambda: exact.theta(rc.lasso(x, y, lam=lam)),
        {"Lasso": lambda: learnt(peer(), x, y)},
        right,
    )


def gaussians(x):
    return np.exp(-0.5 * ((x - np.linspace(0, 1, 20)) * 19) ** 2)


def sigmoids(x):
    return 1 / (1 + np.exp((np.linspace(0, 1, 20) - x) * 19))


def waves(x):
    angles = 2 * np.pi * np.arange(1, 11) * x
    return np.stack([np.cos(angles), np.sin(angles)], axis=2).reshape(len(x), -1)


def bins(x):
    return KBinsDiscretizer(20, encode="onehot-dense", strategy="uniform").fit_transform(x)


CENTERS, LAMS = np.linspace(0, 1, 20), np.geomspace(1e-6, 10, 10).tolist()
JOBS = {  # name: (how to set it up, the ratio to reach)
    "fit, 100 × 10": (partial(fit, 100, 10), 1),
    "fit, 1e6 × 20": (partial(fit, 10**6, 20), 4),
    "fit, 1e5 × 200": (partial(fit, 10**5, 200), 4),
    "ridge, 1e6 × 20": (partial(fit, 10**6, 20, lam=1.0), 1.3),
    "ridge, 1e5 × 200": (partial(fit, 10**5, 200, lam=1.0), 1.3),
    "ridge, 1e6 × 20, condition 1e4": (partial(fit, 10**6, 20, 1e4, 1e-6), 1.3),
    "ridge, 1e5 × 200, condition 1e4": (partial(fit, 10**5, 200, 1e4, 1e-6), 1.3),
    "fit, 1e6 × 20, condition 1e10": (partial(fit, 10**6, 20, 1e10), 1),
    "fit, 1e5 × 200, condition 1e10": (partial(fit, 10**5, 200, 1e10), 1),
    "ridge, 1e6 × 20, condition 1e10": (partial(fit, 10**6, 20, 1e10, 1e-14), 1),
    "path of 100 λ, 200 × 20": (partial(path, 200, 20), 10),
    "path of 100 λ, 1e5 × 50": (partial(path, 10**5, 50), 10),
    "10 folds, degrees 1 to 15, 200 rows": (partial(choice, 200, range(1, 16)), 50),
    "10 folds, degrees 1 to 15, 1e4 rows": (partial(choice, 10**4, range(1, 16)), 50),
    "10 folds, 5 degrees × 10 λ, 200 rows": (partial(choice, 200, [1, 3, 5, 7, 9], LAMS), None),
    "10 folds, 20 λ, 1e4 × 20": (partial(choice_of_lam, 10**4, 20), None),
    "descent, 10,000 steps, 1e4 × 10": (descent, 5),
    "fit, 1e4 × 10": (partial(fit, 10**4, 10), None),
    "wide fit, 200 × 2,000": (partial(fit, 200, 2000), None),
    "wide ridge, 200 × 2,000": (partial(fit, 200, 2000, lam=1.0), None),
    "Fortran order, 1e6 × 20": (partial(fit, 10**6, 20, form=np.asfortranarray), None),
    "DataFrame, 1e6 × 20": (partial(fit, 10**6, 20, form=pd.DataFrame), None),
    "Polynomial(3), 30 rows": (partial(polynomial, 30, 3), None),
    "Polynomial(9), 30 rows": (partial(polynomial, 30, 9), None),
    "Polynomial(15), 30 rows, λ": (partial(polynomial, 30, 15, 1e-3), None),
    "Polynomial(15), 30 rows, λ, x seen before": (partial(polynomial, 30, 15, 1e-3, True), None),
    "Polynomial(5), 1e5 rows": (partial(polynomial, 10**5, 5), None),
    "Gaussian(20), 1e5 rows": (partial(family, rc.Gaussian(centers=CENTERS), gaussians), None),
    "Sigmoid(20), 1e5 rows": (partial(family, rc.Sigmoid(centers=CENTERS), sigmoids), None),
    "Fourier(10), 1e5 rows": (partial(family, rc.Fourier(10, period=1), waves), None),
    "Bins(20), 1e5 rows": (partial(family, rc.Bins(20), bins), None),
    "predict, 1 × 10": (partial(predict, 1, 10), None),
    "predict, 1e6 × 20": (partial(predict, 10**6, 20), None),
    "lasso, 200 × 20": (partial(lasso, 200, 20), None),
    "lasso, 1e5 × 50": (partial(lasso, 10**5, 50), None),
    "lasso, 1e4 × 200, condition 100": (partial(lasso, 10**4, 200, 100, 0.001), None),
    "wide lasso, 100 × 1,000": (partial(lasso, 100, 1000), None),
}


def race(contenders):
    """The best time and the answer of each."""
    times, answers = dict.fromkeys(contenders, math.inf), {}
    rounds, began = 0, time.perf_counter()
    while rounds < 2 or time.perf_counter() - began < (SECONDS if rounds < 5 else SECONDS / 6):
        for name, run in contenders.items():
            if times[name] > 0.02:
                time.sleep(0.15)  # numpy and scipy each have BLAS threads, which spin for a while
            start = time.perf_counter()
            answers[name] = run()
            times[name] = min(times[name], time.perf_counter() - start)
        rounds += 1
    return times, answers


def table_row(name, set_up, target):
    ours, peers, right = set_up()
    times, answers = race({"regcore": ours, **peers})
    if right is None:
        peer = min(peers, key=times.get)
        accuracy = f"agree to {exact.digits(answers['regcore'], answers[peer]):.1f}"
    else:
        digits = {who: max(exact.digits(answer, right), 0) for who, answer in answers.items()}
        peer = min(peers, key=lambda who: (digits[who] < 1, times[who]))
        accuracy = f"{digits['regcore']:.1f} / {digits[peer]:.1f}"
    ratio = f"**{times[peer] / times['regcore']:.1f}×**"
    shown = [f"{1000 * times[who]:,.{2 if times[who] < 0.01 else 0}f}" for who in ("regcore", peer)]
    return [name, shown[0], peer, shown[1], ratio, f"{target}×" if target else "", accuracy]


def chunk_memory():
    """Peak memory, the chunk in hand included."""
    block, y = data(100_000, 20)
    print(
        "\n| fit_chunks, 20 columns | peak MB (limit 100) | seconds | digits |\n|---|---|---|---|"
    )
    for count in 10, 100:  # copies of one block have that block's own fit
        tracemalloc.start()
        start = time.perf_counter()
        model = rc.fit_chunks((block.copy(), y.copy()) for _ in range(count))
        seconds, peak = time.perf_counter() - start, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        digits = exact.digits(exact.theta(model), reference(block, y))
        print(f"| {count * len(y):,} rows | {peak / 1e6:.0f} | {seconds:.2f} | {digits:.1f} |")


def main(words):
    def wanted(name):
        return not words or any(word in name for word in words)

    os.environ["REGCORE_PROGRESS"] = "0"
    warnings.simplefilter("ignore")
    print("| job | regcore ms | peer | peer ms | ratio | target | digits, ours / peer's |")
    print("|---|--:|---|--:|--:|--:|---|")
    for name in filter(wanted, JOBS):
        print("|", " | ".join(table_row(name, *JOBS[name])), "|", flush=True)
    if wanted("fit_chunks"):
        chunk_memory()


if __name__ == "__main__":
    main(sys.argv[1:])
