from annotate.config.apps import WenmaiApp


class Opinions(WenmaiApp):
    name = "annotate.opinions"
    default = True
    registering = ("asking", "trust")
