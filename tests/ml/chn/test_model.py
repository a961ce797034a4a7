from dataclasses import replace

import pytest
import torch
from torch.testing import assert_close

from ml.chn.model import CHN
from ml.training.chn_presets import PRESETS, VARIANTS

each_variant = pytest.mark.parametrize("switches", VARIANTS.values(), ids=VARIANTS)


@each_variant
def test_padding_and_batching_change_nothing(build, switches, short, long):
    model = build(**switches)
    alone = [model([example]) for example in (long, short, long)]
    for together, parts in zip(model([long, short, long]), zip(*alone, strict=True), strict=True):
        assert_close(together, torch.cat(parts))


@each_variant
def test_stepping_from_the_stems_last_word_gives_the_training_probabilities(build, switches, long):
    model = build(**switches)
    question = long.questions[1]
    memory, state, stepped = model.encode([long])[0], model.initial_state([question.stem]), []
    for read, wanted in zip(question.stem[-1:] + question.distractors[0], question.distractors[0], strict=False):
        probabilities, state = model.step(torch.tensor([read]), state, memory, torch.tensor([1]))
        assert probabilities.sum().item() == pytest.approx(1)
        stepped.append(-probabilities[0, wanted].log())
    assert_close(torch.stack(stepped), model([long])[0][-len(stepped) :])


def test_equations_18_to_22(build, short):
    model = build()
    memory, h = model.encode([short])[0], torch.randn(8)
    beta = torch.stack([z @ model.w_d1.weight @ h for z in memory.z[0]]).softmax(0)
    alpha = torch.stack([word @ model.w_d2.weight @ h for word in memory.words]).softmax(0)
    gamma = alpha * beta[[0, 0, 0, 0, 1, 1, 1, 1]]
    c = (gamma / gamma.sum()) @ memory.words
    logits = model.w_v.weight @ torch.tanh(model.w_h.weight @ torch.cat([h, c])) + model.b_v
    _, context = model.attend(h[None, None], memory, torch.tensor([0]))
    assert_close(context[0, 0], c)
    assert_close(model.predict(h, context[0, 0])[0], logits)


def test_equation_25(build, short):
    model = build(similarity_weight=0.5)
    surprise, similarity = model([short])
    assert (len(surprise), len(similarity)) == (3 + 5, 2)
    assert_close(model.loss([short]) * 8, surprise.sum() - 0.5 * similarity.sum())


def test_every_parameter_of_chn_learns(build, short, long):
    model = build(copy=True)
    model.loss([short, long]).backward()
    assert [name for name, parameter in model.named_parameters() if not parameter.grad.any()] == []


@pytest.mark.parametrize(("variant", "reads_key"), [("chn", False), ("hsa", True)])
def test_only_hsa_reads_the_key(build, short, variant, reads_key):
    model = build(**VARIANTS[variant])
    other = replace(short, questions=[replace(short.questions[0], key=[5])])
    assert torch.equal(model([short])[0], model([other])[0]) is not reads_key


@pytest.mark.parametrize("copy", [False, True])
def test_a_rare_word_can_be_written_only_by_copying(build, vocabulary, short, copy):
    model = build(copy=copy)
    stem = short.questions[0].stem
    assert vocabulary.spell([stem[-1], len(vocabulary.words)], short) == ["because", "zorblat"]
    state, memory = model.initial_state([stem]), model.encode([short])[0]
    probabilities, _ = model.step(torch.tensor(stem[-1:]), state, memory, torch.tensor([0]))
    assert bool(probabilities[0, len(vocabulary.words)] > 0) is copy


def test_the_paper_preset_runs_at_the_papers_sizes(short):
    config, _ = PRESETS["paper"]
    model = CHN(replace(config, vocabulary_size=18))
    assert model.encode([short])[0].z.shape == (1, 2, 600)
    assert model.co_attention.w_s.weight.shape == (1, 450)
    assert model.loss([short]).isfinite()
