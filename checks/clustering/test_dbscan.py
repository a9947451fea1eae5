import numpy as np

from checks.shared import datasets
from checks.shared.clusters import euclidean, groups, partition
from mlkata.kit import Booleans, Integers, expect, expect_equal, generator, learner, oracle


def within(X, eps):
    return euclidean(X, X) <= eps


def components(linked):
    """For each row, the first row that a chain of links joins it to."""
    reach = linked | np.eye(len(linked), dtype=bool)
    while not np.array_equal(reach, further := reach.astype(float) @ reach > 0):
        reach = further
    return reach.argmax(axis=1)


def clouds(draw):
    """eps lies in a gap between distances, so that rounding cannot change a neighbourhood."""
    n, d, min_points = draw.size(3, 16), draw.choice(1, 2, 2, 3, 4), draw.choice(3, 2, 4, 3, 5)
    X = draw.rounded(draw.choice(2, 4, 0.4) * draw.array(n, d), finer=1)
    distances = np.sort(euclidean(X, X), axis=1)
    # The radius at which some row becomes core gives a mixture of core, border and noise.
    radius = np.sort(distances[:, min(min_points, n) - 1])[draw.size(0, 2 * n // 3)]
    eps = round(int(10 * radius + 1e-6) / 10 + 0.05, 2)
    draw.assume(np.abs(distances - eps).min() > 1e-4)
    return {"X": X, "eps": eps, "min_points": min_points}


def on_a_line(draw, positions, min_points):
    X = np.zeros((len(positions), draw.size(1, 2)))
    X[:, -1] = draw.rng.permutation(positions)
    return {"X": X, "eps": 2.5, "min_points": min_points}


def tails(draw):
    """The row at 0 is the only core row, the one at 2 is on the border, and beyond it is noise."""
    min_points = draw.size(4, 6)
    return on_a_line(draw, [0, 2, 4] + [-2] * (min_points - 2), min_points)


def bridges(draw):
    """The rows at -2 and 2 are core, and share the border row at 0."""
    min_points = draw.size(4, 6)
    return on_a_line(draw, [-2, 0, 2] + [-4, 4] * (min_points - 2), min_points)


def touching_borders(draw):
    """The rows at -2 and 3 are core. Their border rows, at 0 and 1, are each other's nearest."""
    min_points = draw.size(4, 6)
    return on_a_line(draw, [-2, 0, 1, 3] + [-4, 5] * (min_points - 2), min_points)


def chains(draw):
    length = draw.size(3, 14)
    return on_a_line(draw, 2 * np.delete(np.arange(length + 4), length), 3)


def lattices(draw):
    """Whole numbers, so that many distances are exactly eps, and rows may repeat."""
    eps = draw.choice(2.0, 1.0, 5.0, 3.0)
    X = eps * draw.grid(draw.size(2, 12), draw.size(1, 2), high=draw.size(2, 4))
    return {"X": X, "eps": eps, "min_points": draw.size(2, 4)}


def extremes(draw):
    n = draw.size(1, 6)
    X = draw.grid(n, draw.size(1, 3))
    return {"X": X, "eps": draw.choice(0.5, 100.0), "min_points": draw.choice(1, n, n + 1, n + 5)}


def rescaled_clouds(draw):
    case, unit = clouds(draw), draw.choice(1e-9, 1e9, 1e-9)
    return {**case, "X": unit * case["X"], "eps": unit * case["eps"]}


def just_too_far():
    return np.array([[0.0], [1.0], [2.000001]]), 1.0, 2


def wine():
    return datasets.load("wine", rows=90, columns=3)[0], 0.7, 4


@oracle
def sklearn_dbscan(X, eps, min_points):
    from sklearn.cluster import DBSCAN

    model = DBSCAN(eps, min_samples=min_points).fit(X)
    return np.isin(np.arange(len(X)), model.core_sample_indices_), model.labels_


@learner(inputs=clouds, examples=40)
def core_points(X, eps, min_points):
    return Booleans(len(X))


@learner(inputs=clouds, examples=40)
def dbscan(X, eps, min_points):
    return Integers(len(X))


def expect_core(X, eps, min_points):
    found, counts = core_points(X, eps, min_points), within(X, eps).sum(axis=1)
    for row in np.flatnonzero(found != (counts >= min_points))[:1]:
        summary = f"Row {row} is {'not ' * bool(found[row])}a core row."
        expect(False, summary, your_result=found, neighbours_of_each_row=counts)


def core_faults(labels, near, core):
    for row in np.flatnonzero(core & (labels < 0)):
        yield f"Row {row} is a core row, so it needs a cluster number of 0 or more."
    component = components(near & core & core[:, None])
    joined, same = component == component[:, None], labels == labels[:, None]
    for i, j in np.argwhere((joined != same) & core & core[:, None]):
        chain, label = (
            ("A chain", "different labels") if joined[i, j] else ("No chain", "one label")
        )
        yield f"{chain} of core rows joins the core rows {i} and {j}, but they have {label}."


def noise_faults(labels, near, core):
    for row in np.flatnonzero(~near[:, core].any(axis=1) & (labels != -1)):
        yield f"Row {row} has no core neighbour, so it is noise and its label is -1."


def border_faults(labels, near, core):
    for row in np.flatnonzero(~core):
        options = np.flatnonzero(near[row] & core)
        if len(options) and labels[row] not in labels[options]:
            yield f"Row {row} should have the label of a core neighbour, such as row {options[0]}."


ALL_FAULTS = (core_faults, noise_faults, border_faults)


def first_fault(labels, near, min_points, kinds=ALL_FAULTS):
    core = near.sum(axis=1) >= min_points
    return next((fault for faults in kinds for fault in faults(labels, near, core)), None)


def expect_valid(X, eps, min_points, kinds=ALL_FAULTS):
    labels, near = dbscan(X, eps, min_points), within(X, eps)
    core = np.flatnonzero(near.sum(axis=1) >= min_points)
    fault = first_fault(labels, near, min_points, kinds)
    expect(fault is None, fault, your_labels=labels, core_rows=core)


@core_points.claim("core-border-and-noise")
def test_core_rows_have_enough_neighbours(X, eps, min_points):
    """A row is core exactly when at least min_points rows, itself included, lie within eps."""
    expect_core(X, eps, min_points)


@core_points.claim("in-scikit-learn")
def test_core_rows_match_sklearn():
    """On real data the core rows are scikit-learn's."""
    expect_equal(core_points(*wine()), sklearn_dbscan(*wine())[0], versus="scikit-learn's")


@core_points.claim("core-border-and-noise", inputs=lattices, examples=20, edge=True)
def test_counts_copies_and_rows_at_exactly_eps(X, eps, min_points):
    """Copies of a row count as neighbours, and so do rows at distance exactly eps."""
    expect_core(X, eps, min_points)


@core_points.claim("choosing-the-parameters", inputs=extremes, examples=12, edge=True)
def test_all_or_no_rows_are_core(X, eps, min_points):
    """With min_points = 1 every row is core, and with min_points > n none is."""
    expect_core(X, eps, min_points)


@core_points.claim("choosing-the-parameters", inputs=rescaled_clouds, examples=10, edge=True)
def test_core_rows_in_any_units(X, eps, min_points):
    """It is right for tiny and for huge distances."""
    expect_core(X, eps, min_points)


@core_points.claim("core-border-and-noise", edge=True)
def test_row_just_beyond_eps_is_not_counted():
    """A row that is slightly farther than eps is not a neighbour."""
    expect_core(*just_too_far())


@dbscan.claim("clusters-are-components")
def test_core_rows_are_grouped_by_chains(X, eps, min_points):
    """Two core rows share a label exactly when a chain of neighbouring core rows joins them."""
    expect_valid(X, eps, min_points, [core_faults])


@dbscan.claim("core-border-and-noise")
def test_noise_has_no_core_neighbour(X, eps, min_points):
    """A row with no core neighbour gets the label -1."""
    expect_valid(X, eps, min_points, [noise_faults])


@dbscan.claim("border-rows")
def test_border_rows_join_a_neighbour(X, eps, min_points):
    """A border row gets the label of one of its core neighbours."""
    expect_valid(X, eps, min_points, [border_faults])


@dbscan.claim("growing-a-cluster", inputs=chains, examples=12)
def test_rows_in_any_order(X, eps, min_points):
    """A chain is one cluster, with both its ends, in whatever order the rows come."""
    expect_valid(X, eps, min_points)


@dbscan.claim("border-rows", inputs=tails, examples=8)
def test_cluster_stops_at_its_border(X, eps, min_points):
    """A border row does not pass its label on."""
    expect_valid(X, eps, min_points)


@dbscan.claim("border-rows", inputs=bridges, examples=8)
def test_shared_border_row_joins_either_cluster(X, eps, min_points):
    """A border row between two clusters joins either one, and does not merge them."""
    expect_valid(X, eps, min_points)


@dbscan.claim("border-rows", inputs=touching_borders, examples=4)
def test_border_row_follows_only_a_core_row(X, eps, min_points):
    """A border row stays with its core neighbour, even if another cluster's border is closer."""
    expect_valid(X, eps, min_points)


@dbscan.claim("clusters-are-components")
def test_follows_long_curved_clusters():
    """It tells apart two long spirals that wind round each other."""
    angle = np.sqrt(np.linspace(9, 130, 70))
    arm = (angle * [np.cos(angle), np.sin(angle)]).T.round(2)
    expect_valid(generator("spirals").permutation(np.vstack([arm, -arm])), 1.3, 3)


@dbscan.claim("in-scikit-learn")
def test_clusters_match_sklearn():
    """On real data the noise and the grouping of the core rows are scikit-learn's."""
    expect_valid(*wine())
    labels, (core, expected) = dbscan(*wine()), sklearn_dbscan(*wine())
    settled = core | (expected == -1)
    mine, theirs = (np.where(settled, each, -2) for each in (labels, expected))
    same = np.array_equal(partition(mine), partition(theirs))
    expect(same, "The groups differ.", your_groups=groups(mine), expected=groups(theirs))


@dbscan.claim("core-border-and-noise", inputs=lattices, examples=25, edge=True)
def test_copies_and_rows_at_exactly_eps(X, eps, min_points):
    """Copies of a row are neighbours, and so are rows at distance exactly eps."""
    expect_valid(X, eps, min_points)


@dbscan.claim("choosing-the-parameters", inputs=extremes, examples=16, edge=True)
def test_all_noise_or_none(X, eps, min_points):
    """With min_points = 1 nothing is noise, and with min_points > n everything is."""
    expect_valid(X, eps, min_points)


@dbscan.claim("choosing-the-parameters", inputs=rescaled_clouds, examples=10, edge=True)
def test_clusters_in_any_units(X, eps, min_points):
    """It is right for tiny and for huge distances."""
    expect_valid(X, eps, min_points)


@dbscan.claim("core-border-and-noise", edge=True)
def test_row_just_beyond_eps_is_noise():
    """A row that is slightly farther than eps from a cluster stays out of it."""
    expect_valid(*just_too_far())


@dbscan.claim("clusters-are-components", edge=True)
def test_many_clusters():
    """Each of 130 clusters gets a number of its own."""
    expect_valid(np.arange(130.0)[:, None], 0.5, 1)
