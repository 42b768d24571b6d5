"""Time the package beside its peers, and check that the answers are equal."""

import argparse
import pkgutil
import secrets
from importlib import import_module
from time import perf_counter

from benchmarks import results, suites

NAMES = [module.name for module in pkgutil.iter_modules(suites.__path__)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument(
        "suites",
        nargs="*",
        metavar="SUITE",
        help=f"any of {', '.join(NAMES)} (default: all)",
    )
    parser.add_argument("--seed", type=int, help="seed of the graphs (default: a new one)")
    parser.add_argument("--quick", action="store_true", help="only a few small cells of each suite")
    parser.add_argument("--save", action="store_true", help="write benchmarks/results")
    arguments = parser.parse_args()
    if unknown := sorted(set(arguments.suites) - set(NAMES)):
        parser.error(f"no suite named {', '.join(unknown)}; choose from {', '.join(NAMES)}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    seed = secrets.randbelow(10_000) if arguments.seed is None else arguments.seed
    print(f"Seed {seed}. A ratio is the peer's time over ours.")
    for name in arguments.suites or NAMES:
        suite = import_module(f"{suites.__name__}.{name}")
        print(f"\n{name}")
        start, rows = perf_counter(), []
        for row in suite.run(seed, arguments.quick):
            print(row, flush=True)
            rows.append(row)
        missed = sum(row.missed for row in rows)
        print(f"{name}: {len(rows)} rows in {perf_counter() - start:.0f} s, {missed} off target")
        if arguments.save:
            results.save(name, suite, seed, rows)


if __name__ == "__main__":
    main()
