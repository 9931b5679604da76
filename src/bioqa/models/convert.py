"""Run as a child process: download a model, export it to ONNX, quantise it, and keep the fastest form that agrees."""

import dataclasses
import json
import logging
import shutil
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import numpy as np
import torch

from bioqa.models.cache import GRAPH, MANIFEST, TOKENIZER, Manifest, Role
from bioqa.models.quantise import optimise, quantise
from bioqa.models.reference import Reference, load_reference
from bioqa.models.runtime import Feed, Tokens, load_tokenizer, open_session
from bioqa.models.streamline import streamline

# Correlation with torch's output. Sound int8 scores about 0.99; saturated int8 (CPUs without VNNI) far less.
LEAST_PARITY = 0.96
_WORK = "work"
_SAMPLES = (
    ("Where did she study?", "She read geology in Bergen, and then spent six years mapping glaciers in Svalbard."),
    ("Does he teach?", "He keeps bees."),
    ("Who leads the choir?", "Since 2019 the choir has been led by an organist who also lectures on acoustics."),
    ("How much faster is it?", "The new scheduler is up to 3.5 times faster on long queues, but not on short ones."),
    ("Is she a nurse?", "I am a nurse at the children's hospital, where I train new colleagues."),
    ("What is the capital?", "Publications, talks and teaching"),
)


def _sample_tokens(role: Role, folder: Path, manifest: Manifest) -> list[Tokens]:
    tokenizer = load_tokenizer(folder, manifest.max_length)
    if role == "embedder":
        encodings = [tokenizer.encode(text) for _, text in _SAMPLES]
    else:
        encodings = [tokenizer.encode(question, text) for question, text in _SAMPLES]
    return [Tokens(encoding.ids, encoding.type_ids) for encoding in encodings]


def _longest(sample: Tokens, length: int) -> Tokens:
    """The sample, with its second token repeated until the model takes no more."""
    return Tokens(*([ids[0], *[ids[1]] * (length - len(ids)), *ids[1:]] for ids in sample))


def _export(reference: Reference, sample: Tokens, inputs: list[str], path: Path) -> None:
    arguments = tuple(torch.from_numpy(ids) for ids in sample.feed(inputs).values())
    torch.onnx.export(
        reference.graph,
        arguments,
        str(path),
        input_names=inputs,
        output_names=["output"],
        dynamic_axes={name: {1: "tokens"} for name in inputs},
        opset_version=17,
        dynamo=False,
    )


def _forms(work: Path, precision: str, samples: list[Feed]) -> Iterator[tuple[str, Path]]:
    """The graphs to try, fastest first."""
    if precision == "int8":
        print("Quantising it to int8...", flush=True)
        try:
            quantise(work / "float.onnx", work / "int8.onnx", samples)
        except OSError:
            raise
        except Exception as error:  # As with exporting: an unknown graph can fail in any way.
            print(f"It cannot be quantised ({type(error).__name__}), so it stays in float.", flush=True)
        else:
            yield "int8", work / "int8.onnx"
    yield "float", work / "float.onnx"


def _convert(role: Role, reference: Reference, manifest: Manifest, precision: str, folder: Path) -> Manifest:
    samples = _sample_tokens(role, folder, manifest)
    if role == "embedder":
        expected = list(reference.encode([text for _, text in _SAMPLES]))
    else:
        expected = [reference.run(sample.feed(manifest.inputs)) for sample in samples]
    print("Converting it to ONNX...", flush=True)
    work = folder / _WORK
    work.mkdir()
    _export(reference, samples[0], manifest.inputs, work / "exported.onnx")
    optimise(work / "exported.onnx", work / "float.onnx", fuse=False)
    extremes = [sample.feed(manifest.inputs) for sample in (*samples[:2], _longest(samples[0], manifest.max_length))]
    streamline(work / "float.onnx", extremes)
    # An embedder averages its tokens, which hides their noise, and a build is all embedding: it is left unlevelled.
    calibration = [] if role == "embedder" else [sample.feed(manifest.inputs) for sample in samples]
    for form, path in _forms(work, precision, calibration):
        optimise(path, folder / GRAPH, fuse=True)
        session = open_session(folder / GRAPH, threads=1)
        outputs = [session.run(None, sample.feed(manifest.inputs))[0] for sample in samples]
        del session
        if role == "embedder":
            outputs = [vector / np.linalg.norm(vector) for vector in outputs]
        parity = float(np.corrcoef(np.concatenate(outputs, axis=None), np.concatenate(expected, axis=None))[0, 1])
        if parity >= LEAST_PARITY:
            return dataclasses.replace(manifest, runtime=form, parity=round(parity, 4))
        print(
            f"Its {form} form strays from the original on this machine ({parity:.2f}), so it is not used.", flush=True
        )
    return manifest


def main(role: Role, name: str, precision: str, folder: Path) -> None:
    reference = load_reference(role, name, on_download=lambda: print(f"Downloading {name}...", flush=True))
    prompts = reference.prompts
    manifest = Manifest(
        runtime="torch",
        max_length=reference.max_length,
        inputs=["input_ids", "token_type_ids"] if reference.has_segments else ["input_ids"],
        query_prompt=prompts.get("query") or "",
        passage_prompt=prompts.get("document") or prompts.get("passage") or "",
    )
    try:
        getattr(reference.tokenizer, "backend_tokenizer", reference.tokenizer).save(str(folder / TOKENIZER))
        manifest = _convert(role, reference, manifest, precision, folder)
    except OSError:
        raise
    except Exception as error:  # Any architecture may be named, and the exporter fails on some in any way it likes.
        print(f"It cannot be converted ({type(error).__name__}), so torch will run it, more slowly.", flush=True)
    shutil.rmtree(folder / _WORK, ignore_errors=True)
    (folder / MANIFEST).write_text(json.dumps(dataclasses.asdict(manifest)), encoding="utf-8")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    try:
        main(cast(Role, sys.argv[1]), sys.argv[2], sys.argv[3], Path(sys.argv[4]))
    except Exception as failure:
        print(f"failed: {(str(failure).strip() or type(failure).__name__).splitlines()[0]}", flush=True)
        sys.exit(1)
