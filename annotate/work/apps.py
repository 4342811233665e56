from annotate.config.apps import WenmaiApp


class Work(WenmaiApp):
    name = "annotate.work"
    default = True
    registering = ("bulk", "gold", "queue", "shares")
