"""An export without its texts' wording, which a reader's own copy of the texts turns whole again.

Its restore.json lists each text's passages by checksum. It holds the export's files in pieces,
each as edits of its text's passages, under a key that only those passages give.
"""

LABELS, RESTORE = "labels.jsonl", "restore.json"
VERSION = 1
