"""Building on Ray. Only `driver`, which runs in a process of its own, imports it."""

from bioqa.indexing.cluster.session import require_ray
from bioqa.indexing.cluster.workers import RayWorkers

__all__ = ["RayWorkers", "require_ray"]
