from annotate.config.apps import WenmaiApp


class Releases(WenmaiApp):
    name = "annotate.releases"
    default = True
    registering = ("services",)
