import assets
from models.catalog import SMALL_ENCODER
from models.network import SPEC_FILE, Spec
from models.processes import EncoderProcess, RemoteClassifier
from models.values import Passage
from training import EXAMPLES
from training.retrain import RECIPES, retrain


def labels_of(heads):
    return {name: head.labels for name, head in heads.items()}


def test_every_shipped_example_is_well_formed_and_the_weights_are_small():
    for name, recipe in RECIPES.items():
        built = recipe.build(EXAMPLES)
        shipped = Spec.model_validate_json(assets.path("weights", name, SPEC_FILE).read_bytes())
        assert len(built.epochs[0]) > 2000
        assert labels_of(built.heads) == labels_of(shipped.heads)
    sizes = {
        each.name: sum(f.stat().st_size for f in each.iterdir())
        for each in assets.path("weights").iterdir()
    }
    assert sizes.pop("wording") <= 20_000_000
    assert sizes.pop("recaps") <= 10_000_000
    assert sum(sizes.values()) < 25_000_000


def test_a_small_real_run_learns_its_examples(installed, tmp_path):
    lines = {
        "sections": ["goal | | [[I want to run again]]", "body | | [[my heart was pounding]]"],
        "routing": ["beliefs | | I am worthless", "mbct | | She broods all night"],
    }
    for folder, pair in lines.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "lines.txt").write_text("\n".join(pair * 25))
    retrain("paperwork", tmp_path, tmp_path / "out", installed)
    process = EncoderProcess()
    classifier = RemoteClassifier(process, installed.encoder(SMALL_ENCODER), tmp_path / "out")
    scores = classifier.classify(
        [Passage("client:", t) for t in ("I want to swim", "my heart raced")]
    )
    process.close()
    assert [max(s.labels["section"], key=s.labels["section"].get) for s in scores] == [
        "goal",
        "body",
    ]
