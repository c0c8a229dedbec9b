"""What the two teachers share: bert-base-chinese under a linear head, and its training loop."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "google-bert/bert-base-chinese"


class WordBert(torch.nn.Module):
    """`pool` turns the states of a word's tokens into `width` times the hidden size."""

    def __init__(
        self, classes: int, pool: Callable[[torch.Tensor], torch.Tensor], width: int, layers: int, frozen: int
    ) -> None:
        super().__init__()
        self.pool = pool
        self.ids = AutoTokenizer.from_pretrained(MODEL).get_vocab()
        self.bert = AutoModel.from_pretrained(MODEL, num_hidden_layers=layers)
        self.head = torch.nn.Linear(width * self.bert.config.hidden_size, classes)
        for part in (self.bert.embeddings, *self.bert.encoder.layer[:frozen]):
            part.requires_grad_(False)

    def forward(self, words: list[str]) -> torch.Tensor:
        """The logits, for words of one length."""
        rows = [[self.ids.get(token, self.ids["[UNK]"]) for token in ("[CLS]", *word, "[SEP]")] for word in words]
        return self.head(self.pool(self.bert(torch.tensor(rows)).last_hidden_state)).float()


def fine_tune(model: WordBert, steps: Sequence[list[str]], target: Callable[[str], Any], rate: float) -> WordBert:
    model.train()
    groups = [{"params": [p for p in part.parameters() if p.requires_grad]} for part in (model.bert, model.head)]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, [rate, 1e-3], len(steps), pct_start=0.1, anneal_strategy="linear"
    )
    for words in steps:
        with torch.autocast("cpu", torch.bfloat16):
            logits = model(words)
        torch.nn.functional.cross_entropy(logits, torch.tensor([target(word) for word in words])).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return model.eval().bfloat16()
