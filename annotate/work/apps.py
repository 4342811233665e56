from annotate.config.apps import WenmaiApp


class Work(WenmaiApp):
    name = "annotate.work"
    default = True
    registering = ("gold", "queue", "shares")
