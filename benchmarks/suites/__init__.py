"""One module for each suite.

A suite defines `run(seed, quick)`, which yields `Row`s; with `quick` it does a few small cells.
Its docstring is its title and text on the performance page.
"""
