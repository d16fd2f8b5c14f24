"""Inputs that are no file of a user's, handed to a side's process."""

import pickle


def keep(folder, label, value):
    (folder / f"{label}.pickle").write_bytes(pickle.dumps(value))


def kept(folder, label):
    return pickle.loads((folder / f"{label}.pickle").read_bytes())
