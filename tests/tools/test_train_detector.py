"""Training, on a corpus of a few lines."""

import pytest
import train_detector
from detector_corpus import CLASSES

from sprag.prose.detect.table import TrainedTable

CORPUS = (
    "be\tbe-news/a\tMir hei nid viu gmacht\n"
    "gsw\tgsw-news/a-zh\tMir händ nöd vill gmacht\n"
    "other\tgerman/tldr-de\tWir haben nicht viele Änderungen gemacht\n"
    "other\tenglish/a\tWe have not done much\n"
) * 20


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "train.tsv").write_text(CORPUS, "utf-8")
    return tmp_path


def train(folder):
    argv = [str(folder), "-o", str(folder / "out.bin"), "--buckets", "2000", "--rounds", "40"]
    return train_detector.main(argv)


@pytest.mark.parametrize(
    ("word", "name"),
    [("nid", "bernese"), ("nöd", "eastern"), ("noed", "eastern"), ("much", "english")],
)
def test_the_table_learns_the_class_of_a_word(folder, word, name):
    assert train(folder) == 0
    probabilities = TrainedTable(str(folder / "out.bin")).probabilities(word)
    assert CLASSES[probabilities.index(max(probabilities))] == name


def test_training_is_reproducible_and_never_reads_held_out_files(folder):
    train(folder)
    first = (folder / "out.bin").read_bytes()
    (folder / "dev.tsv").write_text("be\tbe-news/a\tganz angeri Wörter\n", "utf-8")
    train(folder)
    assert (folder / "out.bin").read_bytes() == first


@pytest.mark.parametrize(
    ("text", "message"), [("", "no words to train on"), ("\nbern\tsource\ttext", "line 2")]
)
def test_a_bad_corpus_is_named_and_writes_nothing(folder, capsys, text, message):
    (folder / "train.tsv").write_text(text, "utf-8")
    assert train(folder) == 1
    assert message in capsys.readouterr().err
    assert not (folder / "out.bin").exists()
