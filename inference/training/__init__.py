"""Fitting, measuring and exporting the models; the only users of torch."""

import os

# timm fetches its backbones through this client, which otherwise reports usage.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
