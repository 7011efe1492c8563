"""Failures whose message is one plain sentence that holds no user text."""


class ModelError(Exception):
    pass


class ModelMissing(ModelError):
    pass


class DownloadFailed(ModelError):
    pass


class WorkerStopped(ModelError):
    pass


class Cancelled(ModelError):
    def __init__(self) -> None:
        super().__init__("Cancelled.")
