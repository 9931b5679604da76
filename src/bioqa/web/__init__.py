"""The web app and the HTTP API: thin front ends over `BioQA`."""
