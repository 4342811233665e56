from annotate.config.apps import WenmaiApp


class Judgments(WenmaiApp):
    name = "annotate.judgments"
    default = True
    registering = ("kind",)
