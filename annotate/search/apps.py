from annotate.config.apps import WenmaiApp


class Search(WenmaiApp):
    name = "annotate.search"
    default = True
    registering = ("indexing",)
