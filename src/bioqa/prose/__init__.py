"""Optional wording of answers by a language model. Only sentences that the cited passages support are shown."""

from bioqa.prose.wording import word_answer

__all__ = ["word_answer"]
