"""What the owner's page reads from `bioqa.yaml` and writes to it."""
