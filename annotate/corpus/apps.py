from annotate.config.apps import WenmaiApp


class Corpus(WenmaiApp):
    name = "annotate.corpus"
    default = True
    registering = (
        "anchors",
        "imports",
        "near_duplicates",
    )
