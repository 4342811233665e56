"""An export without its texts' wording, which a reader restores from their copy of the texts.

Its restore.json lists each text's passages by checksum. It holds the export's files in pieces,
each as edits of its text's passages, under a key that only those passages give.
"""

LABELS, RESTORE = "labels.jsonl", "restore.json"
VERSION = 1
