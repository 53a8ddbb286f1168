"""The trained models and what decodes their outputs."""
