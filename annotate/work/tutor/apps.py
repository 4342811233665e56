from annotate.config.apps import WenmaiApp


class Tutor(WenmaiApp):
    name = "annotate.work.tutor"
    default = True
    registering = ("passes",)
