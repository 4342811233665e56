from annotate.config.apps import WenmaiApp


class Tutor(WenmaiApp):
    name = "annotate.tutor"
    default = True
    registering = ("detour", "preparing")
