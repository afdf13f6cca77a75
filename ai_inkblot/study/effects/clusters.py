"""Cluster-robust variance for few clusters: Bell and McCaffrey's CR2, with Satterthwaite's degrees of freedom.

statsmodels has neither, and its own clustered intervals are too narrow for a few dozen figures. The tests hold this
module to the results of R's clubSandwich.
"""

import numpy as np
from scipy import sparse

from ai_inkblot.study.stats import FEWEST_CLUSTERS, Doubles, Numbers


def summing(clusters: Numbers) -> sparse.csr_array:
    """The matrix that adds up the rows of each cluster."""
    return sparse.csr_array((np.ones(len(clusters)), (clusters, np.arange(len(clusters)))))


class Clusters:
    """One way to group the rows of a regression. `basis` is the Q of its columns' QR decomposition.

    Scores and contrasts are in the coordinates of that basis, where each cluster needs only a small square matrix.
    """

    def __init__(self, basis: Doubles, clusters: Numbers) -> None:
        self._summing = summing(clusters)
        order, ends = np.argsort(clusters, kind="stable"), np.cumsum(np.bincount(clusters))
        blocks = np.split(basis[order], ends[:-1])
        # For each cluster, the directions of the fit, and how much of each the cluster alone decides.
        self._leverage, self._directions = np.linalg.eigh(np.stack([block.T @ block for block in blocks]))
        self._is_alone = self._leverage > 1 - 1e-7
        self._stretch = np.where(self._is_alone, 0, 1 / np.sqrt(np.maximum(1 - self._leverage, 1e-7)))

    def scores(self, by_row: Doubles) -> Doubles:
        """Each cluster's pull on the fit, stretched by as much as fitting has shrunk its residuals."""
        pull = np.einsum("gpd,gp->gd", self._directions, self._summing @ by_row)
        stretched: Doubles = np.einsum("gpd,gd->gp", self._directions, pull * self._stretch)
        return stretched

    def freedom(self, contrasts: Doubles) -> float:
        """The degrees of freedom of the contrasts' summed variance, or NaN if the clusters cannot give a variance."""
        along = self._directions.transpose(0, 2, 1) @ contrasts  # [clusters, directions, contrasts]
        if len(along) < FEWEST_CLUSTERS or (along[self._is_alone] ** 2).sum() > 1e-6 * (contrasts**2).sum():
            return np.nan
        # With independent errors, the scores of clusters g and h have the covariance own[g] (g = h) - fit[g]' fit[h].
        own = along.transpose(0, 2, 1) @ (along * (self._leverage * self._stretch**2)[..., None])
        fit = self._directions @ (along * (self._leverage * self._stretch)[..., None])
        own_fit, all_fits = fit.transpose(0, 2, 1) @ fit, np.tensordot(fit, fit, ((0, 2), (0, 2)))
        trace = np.trace(own - own_fit, axis1=1, axis2=2).sum()
        squares = (own**2).sum() - 2 * (own * own_fit).sum() + (all_fits**2).sum()
        return float(trace**2 / squares) if squares > 0 else np.nan
