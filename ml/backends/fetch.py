from ml.backends import pretrained
from ml.backends.t5.conversion import reader_folder, writer_folder


def fetch_all() -> None:
    """Download and convert what the pipeline needs. With all in place this is quick and stays offline."""
    pretrained.locate(pretrained.SENTENCE_ENCODER)
    pretrained.locate(pretrained.ENTAILMENT)
    reader_folder()
    writer_folder()
