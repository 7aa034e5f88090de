"""Merkle's hash tree (CRYPTO 1987): one hash binds a list, and a short path shows one item's place in it."""

from collections.abc import Sequence

from crypto.hashing import DIGEST_SIZE, digest

_NOTHING = bytes(DIGEST_SIZE)


class HashTree:
    """Over one or more leaves, which are digests under a label of the caller's own."""

    def __init__(self, leaves: Sequence[bytes]) -> None:
        self._levels: list[list[bytes]] = []
        level = list(leaves)
        while len(level) > 1:
            level += [_NOTHING] * (len(level) % 2)
            self._levels.append(level)
            level = [_node(level[left], level[left + 1]) for left in range(0, len(level), 2)]
        (self.root,) = level

    def path(self, index: int) -> bytes:
        """The leaf's sibling on each level, from the bottom up."""
        return b"".join(level[(index >> height) ^ 1] for height, level in enumerate(self._levels))


def in_tree(root: bytes, size: int, index: int, leaf: bytes, path: bytes) -> bool:
    """Whether the path shows that leaf at that index, in the tree of `size` leaves with that root."""
    depth = (size - 1).bit_length()
    if not 0 <= index < size or len(path) != depth * DIGEST_SIZE:
        return False
    for height in range(depth):
        sibling = path[height * DIGEST_SIZE : (height + 1) * DIGEST_SIZE]
        leaf = _node(sibling, leaf) if index >> height & 1 else _node(leaf, sibling)
    return leaf == root


def _node(left: bytes, right: bytes) -> bytes:
    return digest("tree node", left, right)
