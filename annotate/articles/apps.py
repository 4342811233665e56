from annotate.config.apps import WenmaiApp


class Articles(WenmaiApp):
    name = "annotate.articles"
    default = True
    registering = ("kind",)
