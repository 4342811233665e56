from annotate.config.apps import WenmaiApp


class Corrections(WenmaiApp):
    name = "annotate.corrections"
    default = True
    registering = ("pseudonymising",)
