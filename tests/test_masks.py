"""The mask operations give what scipy gives, since the deck's stored readings were worked out with it."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image
from scipy import ndimage, spatial

from ai_inkblot import masks
from ai_inkblot.cards.paper import _box_blurred
from ai_inkblot.cards.photo import _convex_hull


def random_masks():
    """Blobs and noise of many shapes, laid out in memory in each way that a caller may pass."""
    rng = np.random.default_rng(1)
    for _ in range(25):
        levels = ndimage.gaussian_filter(rng.random(rng.integers(1, 130, 2)), rng.choice([0, 1, 4]))
        mask = levels > np.quantile(levels, rng.random())
        yield from (mask, mask.T, mask[::-1, ::2], np.asarray(Image.fromarray(mask)))
    for shape in ((1, 1), (1, 9), (9, 1), (2, 2), (31, 31)):
        yield from (np.zeros(shape, bool), np.ones(shape, bool), np.indices(shape).sum(axis=0) % 2 == 0)


MASKS = list(random_masks())
PAIRS = {
    "label": (masks.label, lambda mask: ndimage.label(mask)[0]),
    "filled": (masks.filled, ndimage.binary_fill_holes),
    "dilated": (masks.dilated, ndimage.binary_dilation),
    "eroded": (masks.eroded, ndimage.binary_erosion),
    "closed": (lambda mask: masks.closed(mask, 3), lambda mask: ndimage.binary_closing(mask, iterations=3)),
    "square": (lambda mask: masks.dilated_by_square(mask, 2), lambda mask: ndimage.maximum_filter(mask, 5)),
    "blurred": (lambda mask: masks.blurred(mask, 1.3), lambda mask: ndimage.gaussian_filter(np.float32(mask), 1.3)),
    "wider": (lambda mask: masks.blurred(mask, 1.5), lambda mask: ndimage.gaussian_filter(np.float32(mask), 1.5)),
}


@pytest.mark.parametrize("name", PAIRS)
def test_an_operation_gives_what_scipy_gives(name):
    ours, scipys = PAIRS[name]
    for mask in MASKS:
        assert_array_equal(ours(mask), scipys(mask), strict=True)


def test_boxes_are_scipys():
    for mask in MASKS:
        assert masks.boxes(masks.label(mask)) == ndimage.find_objects(ndimage.label(mask)[0])


def test_depth_is_scipys_and_infinite_in_a_full_mask():
    for mask in MASKS:
        assert_array_equal(masks.depth(mask), np.inf if mask.all() else ndimage.distance_transform_edt(mask))


def test_labels_spread_to_the_nearest_cells():
    for mask in filter(np.any, MASKS):
        labels, within = masks.label(mask), ndimage.binary_dilation(mask, iterations=20)
        nearest = ndimage.distance_transform_edt(~mask, return_distances=False, return_indices=True)
        assert_array_equal(masks.spread_labels(labels, within), np.where(within, labels[tuple(nearest)], 0))


def test_a_cards_hull_has_scipys_corners_in_the_same_direction():
    for mask in MASKS:
        rows, columns = np.nonzero(mask)
        if len(set(rows)) < 2:
            continue
        ends = np.concatenate([columns, columns + 1]) + 1j * (np.tile(rows, 2) + 0.5)
        expected = ends[spatial.ConvexHull(np.column_stack([ends.real, ends.imag])).vertices]
        hull = _convex_hull(mask)
        assert_array_equal(np.roll(hull, -list(hull).index(expected[0])), expected)


@pytest.mark.parametrize("width", [3, 11, 81])
def test_the_papers_light_is_averaged_as_scipy_does(width):
    layers = np.random.default_rng(1).uniform(1, 255, (4, 50, 128)).astype(np.float32)
    assert_array_equal(_box_blurred(layers, width), ndimage.uniform_filter(layers, (0, width, width), mode="nearest"))
