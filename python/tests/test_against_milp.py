"""Maps that are too large for exhaustive search, against HiGHS as SciPy ships it."""

import networkx as nx
import numpy as np
import pytest
import spreadlab
from scipy import optimize, sparse
from scipy.sparse.csgraph import dijkstra


def sample(seed):
    random = np.random.default_rng(seed)
    if seed % 2:
        graph = nx.gnm_random_graph(120, 260, seed=seed, directed=True)
    else:
        graph = nx.grid_2d_graph(13, 13)
        graph.remove_nodes_from([node for node in list(graph) if random.random() < 0.2])
    return nx.to_scipy_sparse_array(graph).astype(float), random


def least(cost, constraints, low=0, high=1):
    solved = optimize.milp(
        cost, constraints=constraints, integrality=1, bounds=optimize.Bounds(low, high), options={"mip_rel_gap": 0}
    )
    return solved.fun


@pytest.mark.parametrize("seed", range(12))
def test_contain_with_values_and_costs(seed):
    links, random = sample(seed)
    size, (before, after) = links.shape[0], links.nonzero()
    values, costs, budget = random.integers(0, 40, size) / 4, random.integers(5, 30, size) / 10, 3 + seed / 2
    is_source = np.isin(np.arange(size), random.choice(size, 6))
    # For each place: whether it is lost, and whether it is a wall. A place that is lost and no wall loses the next.
    each, one = sparse.eye_array(size).tocsr(), np.ones(size)
    spreads = optimize.LinearConstraint(sparse.hstack([each[after] - each[before], each[before]]), 0)
    walls_are_lost = optimize.LinearConstraint(sparse.hstack([each, -each]), 0)
    affordable = optimize.LinearConstraint(np.r_[0 * one, costs], 0, budget + 0.01)
    lost = least(
        np.r_[values, 0 * one], [spreads, walls_are_lost, affordable], np.r_[is_source, 0 * one], np.r_[one, ~is_source]
    )
    result = spreadlab.contain(links, source=is_source, values=values, costs=costs, budget=budget)
    assert result.value == result.bound == pytest.approx(values.sum() - lost)


@pytest.mark.parametrize("seed", range(8))
def test_cover_within_a_time(seed):
    links, random = sample(seed)
    links.data = random.integers(1, 9, links.nnz) / 2
    in_time = 4 + seed / 2 >= dijkstra(links).T
    result = spreadlab.cover(links, within=4 + seed / 2)
    assert (
        result.value
        == result.bound
        == pytest.approx(least(np.ones(len(in_time)), optimize.LinearConstraint(in_time.astype(float), 1)))
    )
