import numpy as np

from checks.shared.clusters import euclidean
from checks.shared.distances import manhattan, squared_euclidean
from mlkata.kit import samples

from .test_dbscan import (
    border_faults,
    bridges,
    chains,
    clouds,
    components,
    core_faults,
    core_points,
    dbscan,
    first_fault,
    just_too_far,
    lattices,
    noise_faults,
    tails,
    touching_borders,
    within,
)

DEFINITION = "core-border-and-noise"


def labelled(near, core, linked=None):
    """Core rows take the label of their component, and other rows that of a core neighbour."""
    component = components(near & core & core[:, None] if linked is None else linked)
    source = np.where(core, np.arange(len(core)), (near & core).argmax(axis=1))
    return np.where((near & core).any(axis=1), component[source], -1)


def graph(X, eps, min_points):
    near = within(X, eps)
    return near, near.sum(axis=1) >= min_points


def cases():
    kinds = [
        (tails, 4),
        (bridges, 4),
        (touching_borders, 4),
        (chains, 8),
        (clouds, 30),
        (lattices, 15),
    ]
    return [case for inputs, count in kinds for case in samples(inputs, count)]


def always(fits):
    """A symptom, because numbering and border rows vary: the labels are sometimes wrong, and
    always fit this description.
    """

    def symptom():
        wrong = False
        for case in cases():
            labels = dbscan(**case)
            if not fits(labels, **case):
                return False
            near = within(case["X"], case["eps"])
            wrong = wrong or first_fault(labels, near, case["min_points"]) is not None
        return wrong

    return symptom


def other_neighbourhood(name, advice, *rules):
    """A mistake that both functions can make. A rule gives the neighbours and the count needed."""

    def cores(rule):
        def version(X, eps, min_points):
            near, needed = rule(X, eps, min_points)
            return near.sum(axis=1) >= needed

        version.__name__, version.__doc__ = name, advice
        return version

    def clusters(rule):
        def version(X, eps, min_points):
            return labelled(rule(X, eps, min_points)[0], cores(rule)(X, eps, min_points))

        version.__name__, version.__doc__ = name, advice
        return version

    def is_valid_for(rule):
        return always(lambda labels, **case: not first_fault(labels, *rule(*case.values())))

    def symptom():
        return any(is_valid_for(rule)() for rule in rules)

    for declare, wrong in [
        (core_points.mistake(DEFINITION), cores),
        (dbscan.mistake(DEFINITION, symptom), clusters),
    ]:
        entry = declare(wrong(rules[0]))
        for rule in rules[1:]:
            entry.also(wrong(rule))


other_neighbourhood(
    "row_not_counted",
    "You ask for one neighbour too many. A row counts itself, and exactly min_points is enough.",
    lambda X, eps, needed: (within(X, eps), needed + 1),
)
other_neighbourhood(
    "row_counted_twice",
    "You ask for one neighbour too few. The row is at distance 0 from itself, so it is already "
    "in the count.",
    lambda X, eps, needed: (within(X, eps), needed - 1),
)
other_neighbourhood(
    "only_one_side_squared",
    "You square only one side when you compare a distance with eps. Square both, or neither.",
    lambda X, eps, needed: (squared_euclidean(X, X) <= eps, needed),
    lambda X, eps, needed: (within(X, eps**2), needed),
)
other_neighbourhood(
    "manhattan_distance",
    "You add up absolute differences, which is the Manhattan distance. Use the Euclidean one.",
    lambda X, eps, needed: (manhattan(X, X) <= eps, needed),
)
other_neighbourhood(
    "boundary_excluded",
    "You leave out rows at distance exactly eps. Compare with <=, not <.",
    lambda X, eps, needed: (euclidean(X, X) < eps, needed),
)
other_neighbourhood(
    "copies_not_counted",
    "The copies of a row are not counted. Each is a neighbour, although its distance is 0.",
    lambda X, eps, needed: (within(X, eps), needed + (euclidean(X, X) == 0).sum(axis=1) - 1),
)


@core_points.mistake(DEFINITION)
def indices_returned(X, eps, min_points):
    """You return the indices of the core rows. Return True or False for every row."""
    return np.flatnonzero(graph(X, eps, min_points)[1])


def rounding_loses_the_row_itself():
    """Whole numbers are not rounded. With min_points = 1, every row is core."""
    X = 10 * np.random.default_rng(0).normal(size=(60, 4))
    return core_points(X.round(), 0.5, 1).all() and not core_points(X, 0.5, 1).all()


@core_points.mistake(DEFINITION, rounding_loses_the_row_itself)
def root_of_a_negative(X, eps, min_points):
    """Rounding can make a row's squared distance to itself negative, and its root is nan. Clip at
    0 first, or subtract the rows before you square.
    """
    squares = (X**2).sum(axis=1)
    return (np.sqrt(squares[:, None] + squares - 2 * X @ X.T) <= eps).sum(axis=1) >= min_points


def allows_slack(grouped):
    """`grouped` says of each row whether it has a neighbour. Only a tiny excess goes unnoticed."""
    X, eps, _ = just_too_far()
    clear = np.array([[0.0], [1.0], [2.01]])
    return lambda: (
        grouped(clear, eps).tolist() == [True, True, False]
        and (grouped(X, eps).all() or grouped(1e-12 * clear, 1e-12 * eps).all())
        and not grouped(clear / 128, eps / 128).all()
    )


@core_points.mistake(DEFINITION, allows_slack(lambda X, eps: core_points(X, eps, 2)))
def tolerance_added(X, eps, min_points):
    """A tolerance lets in rows that are farther than eps. Compare with eps itself."""
    return graph(X, eps + 1e-9, min_points)[1]


tolerance_added.also(lambda X, eps, min_points: graph(X, eps * 1.00001, min_points)[1])


@dbscan.mistake(DEFINITION, allows_slack(lambda X, eps: dbscan(X, eps, 2) >= 0))
def clustered_with_a_tolerance(X, eps, min_points):
    """A tolerance lets in rows that are farther than eps. Compare with eps itself."""
    return labelled(*graph(X, eps + 1e-9, min_points))


def only_cores_are_labelled(labels, X, eps, min_points):
    near, core = graph(X, eps, min_points)
    return (labels[~core] == -1).all() and not first_fault(labels, near, min_points, [core_faults])


@dbscan.mistake("border-rows", symptom=always(only_cores_are_labelled))
def border_rows_left_as_noise(X, eps, min_points):
    """You call every non-core row noise. One with a core neighbour joins its cluster."""
    near, core = graph(X, eps, min_points)
    return np.where(core, labelled(near, core), -1)


def met_before_their_cluster(near, core):
    """The rows that a scan from the top reaches before any cluster that could take them."""
    first_of_cluster = components(near & core & core[:, None])
    earlier = first_of_cluster < np.arange(len(core))[:, None]
    return ~core & ~(near & core & earlier).any(axis=1)


def early_borders_are_noise(labels, X, eps, min_points):
    near, core = graph(X, eps, min_points)
    is_right = not first_fault(labels, near, min_points, [core_faults, noise_faults])
    return is_right and np.array_equal(labels == -1, met_before_their_cluster(near, core))


@dbscan.mistake("growing-a-cluster", symptom=always(early_borders_are_noise))
def noise_never_reclaimed(X, eps, min_points):
    """A row that you visit before its cluster stays noise. When a cluster reaches a row that is
    marked as noise or as visited, it must still take that row in.
    """
    near, core = graph(X, eps, min_points)
    return np.where(met_before_their_cluster(near, core), -1, labelled(near, core))


def flooded(near, core):
    component = components(near)
    return np.where(np.isin(component, component[core]), component, -1)


def is_same_clustering(labels, other):
    same = (labels == labels[:, None]) == (other == other[:, None])
    return same.all() and np.array_equal(labels == -1, other == -1)


def stays_within_the_flood(labels, X, eps, min_points):
    """No chain is split, and no label goes further than links between any rows would take it."""
    near, core = graph(X, eps, min_points)
    flood, same = flooded(near, core), labels == labels[:, None]
    return (
        (labels[core] >= 0).all()
        and same[near & core & core[:, None]].all()
        and (flood[labels != -1] != -1).all()
        and (flood == flood[:, None])[same & (labels != -1)].all()
    )


def labels_spread_into_noise():
    """How far they spread depends on which rows the learner has already marked as noise."""
    spreads = any(
        first_fault(
            dbscan(**case), within(case["X"], case["eps"]), case["min_points"], [noise_faults]
        )
        for case in cases()
    )
    return spreads and always(stays_within_the_flood)()


@dbscan.mistake("border-rows", symptom=labels_spread_into_noise)
def grows_through_border_rows(X, eps, min_points):
    """The clusters grow through rows that are not core. Label such a row, but stop there."""
    return flooded(*graph(X, eps, min_points))


def bridged(near, core):
    return labelled(near, core, near & (core | core[:, None]))


@dbscan.mistake(
    "border-rows",
    symptom=always(lambda labels, **case: is_same_clustering(labels, bridged(*graph(**case)))),
)
def shared_border_merges_clusters(X, eps, min_points):
    """You merge two clusters that share a border row. Only a link between core rows joins them."""
    return bridged(*graph(X, eps, min_points))


def borders_follow_any_neighbour(labels, X, eps, min_points):
    near, core = graph(X, eps, min_points)
    shared = (near & (labels == labels[:, None])).sum(axis=1) > 1
    is_right = not first_fault(labels, near, min_points, [core_faults, noise_faults])
    return is_right and (shared & (labels >= 0))[~core & near[:, core].any(axis=1)].all()


@dbscan.mistake("border-rows", symptom=always(borders_follow_any_neighbour))
def border_copies_a_border_row(X, eps, min_points):
    """A border row takes its label from another border row. Look only at its core neighbours."""
    near, core = graph(X, eps, min_points)
    labels = labelled(near, core)
    border, distances = ~core & (labels >= 0), euclidean(X, X)
    labels[border] = -1
    for row in np.flatnonzero(border):
        labels[row] = labels[np.where(labels >= 0, distances[row], np.inf).argmin()]
    return labels


def only_robbed_clusters_vanish(labels, X, eps, min_points):
    """A cluster is small only if another has taken one of its border rows."""
    near, core = graph(X, eps, min_points)
    lost = core & (labels == -1)
    if not lost.any():
        return not first_fault(labels, near, min_points)
    sizes = np.unique(labels[labels != -1], return_counts=True)[1]
    return (sizes >= min_points).all() and (labels[near[lost].any(axis=0) & ~core] != -1).any()


@dbscan.mistake("border-rows", symptom=always(only_robbed_clusters_vanish))
def small_clusters_dropped(X, eps, min_points):
    """You turn a cluster of fewer than min_points rows into noise. A core row is never noise,
    even when another cluster has taken its border rows.
    """
    labels = labelled(*graph(X, eps, min_points))
    return np.where((labels == labels[:, None]).sum(axis=1) >= min_points, labels, -1)


def only_splits_chains(labels, X, eps, min_points):
    """Clusters are never too large and noise is right, but a chain may fall into pieces."""
    near, core = graph(X, eps, min_points)
    component = components(near & core & core[:, None])[core]
    merged = (labels[core] == labels[core, None]) & (component != component[:, None])
    is_noise_right = not first_fault(labels, near, min_points, [noise_faults])
    return (labels[core] >= 0).all() and not merged.any() and is_noise_right


def breaks_long_chains():
    labels = dbscan(np.random.default_rng(0).permutation(40)[:, None] * 2.0, 2.5, 3)
    return len(set(labels) - {-1}) > 1 and always(only_splits_chains)()


@dbscan.mistake("growing-a-cluster", symptom=breaks_long_chains)
def cluster_stops_growing(X, eps, min_points):
    """A chain of core rows falls into pieces. Each core row that joins a cluster must bring in its
    own neighbours too, until none are left. If you merge groups, merge the whole of both.
    """
    near, core = graph(X, eps, min_points)
    labels = np.full(len(X), -1)
    for row in np.flatnonzero(core):
        if labels[row] == -1:
            labels[near[row] & (labels == -1)] = row
    return labels


def noise_has_a_number(labels, X, eps, min_points):
    near = within(X, eps)
    return -1 not in labels and not first_fault(
        labels, near, min_points, [core_faults, border_faults]
    )


@dbscan.mistake(DEFINITION, symptom=always(noise_has_a_number))
def noise_not_minus_one(X, eps, min_points):
    """The clusters are right, but noise has a label other than -1."""
    return labelled(*graph(X, eps, min_points)) + 1


def all_clusters_share_a_label(labels, X, eps, min_points):
    near, core = graph(X, eps, min_points)
    return np.array_equal(labels == -1, ~near[:, core].any(axis=1)) and len({*labels, -1}) <= 2


@dbscan.mistake("growing-a-cluster", symptom=always(all_clusters_share_a_label))
def cluster_number_never_advances(X, eps, min_points):
    """All the clusters get the same label. Move on to a new number when one is complete."""
    return labelled(*graph(X, eps, min_points)).clip(max=0)
