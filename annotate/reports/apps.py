from annotate.config.apps import WenmaiApp


class Reports(WenmaiApp):
    name = "annotate.reports"
    default = True
    registering = ("agreement",)
