"""Train the career tagger on invented bios, and write it into the package."""

import argparse
import time
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from bioqa.models.careers import FOLDER, WordVectors
from training.careers.batches import IGNORED, Batches, Row
from training.careers.grammar import Grammar
from training.careers.network import Network, export
from training.careers.words import Thesaurus, write_words

SEED = 7
STEPS = 5000
LEARNING_RATE = 6e-3
REPORT_EVERY = 250


def losses(network: Network, batch: Row) -> Tensor:
    """Of kinds, openings, tenses and links. Each is summed, then divided by the number of tokens."""
    kinds, opens, tenses, states = (out.flatten(0, 1) for out in network(batch.vectors, batch.shapes))
    inside = batch.opens.flatten() != IGNORED
    odds = network.link(states[batch.mentions].sum(dim=1), batch.pairs, batch.layouts)
    parts = (
        cross_entropy(kinds, batch.kinds.flatten(), reduction="sum", label_smoothing=0.01),
        binary_cross_entropy_with_logits(opens[inside, 0], batch.opens.flatten()[inside].float(), reduction="sum"),
        cross_entropy(tenses, batch.tenses.flatten(), reduction="sum") / 2,
        binary_cross_entropy_with_logits(odds, batch.linked, reduction="sum") / 2,
    )
    return torch.stack(parts) / len(kinds)


def fit(batches: Batches, steps: int) -> Network:
    network = Network()
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, total_steps=steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    recent = torch.zeros(4)
    for step, batch in enumerate(islice(batches, steps), start=1):
        parts = losses(network, batch)
        optimiser.zero_grad()
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        recent += parts.detach() / REPORT_EVERY
        if step % REPORT_EVERY == 0:
            figures = ", ".join(f"{part:.3f}" for part in recent)
            print(f"step {step}, {time.process_time():.0f} s: kinds, openings, tenses, links {figures}", flush=True)
            recent.zero_()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=FOLDER, help="the folder to write the tagger into")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--show", type=int, metavar="N", help="print N examples with their labels, and train nothing")
    args = parser.parse_args()

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    args.out.mkdir(parents=True, exist_ok=True)
    write_words(args.out)
    thesaurus = Thesaurus(args.out)
    grammar = Grammar(Path(__file__).parent / "rules", thesaurus.words, args.seed)
    if args.show:
        for example in (grammar.draw() for _ in range(args.show)):
            labels = (f"{one.kind}/{one.scope.tense}: {example.text[one.start : one.end]}" for one in example.labels)
            print(example.text, f"  => {' | '.join(labels)}\n", sep="\n")
    else:
        export(fit(Batches(grammar, WordVectors.load(args.out), thesaurus, args.seed), args.steps), args.out)


if __name__ == "__main__":
    main()
