"""The Gradio page: one module a tab, joined by `wiring`."""
