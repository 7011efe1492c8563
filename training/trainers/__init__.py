"""Programs that fit weights, each in a process of its own."""

import os

# TRL would report each run to the model hub, and on a GPU transformers would fetch kernels from it.
# The hub's client reads these once, as it is imported.
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1", USE_HUB_KERNELS="NO")
