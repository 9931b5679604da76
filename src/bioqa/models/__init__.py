"""The four models, and the runtime under them. Only `convert` and `reference` import torch."""
