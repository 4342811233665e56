from annotate.config.apps import WenmaiApp


class Audit(WenmaiApp):
    name = "annotate.audit"
    default = True
    registering = ("findings",)
