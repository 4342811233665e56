from annotate.config.apps import WenmaiApp


class Removal(WenmaiApp):
    name = "annotate.removal"
    default = True
    registering = ("locking", "undoing", "erasing", "projects")
